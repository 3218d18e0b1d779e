// All that reads prominence labels. Features and predictions never import it.
import { byFrequency } from '../../base/collections';
import { firstWhere } from '../../base/numbers';
import { middleOf } from '../../prosody/draft';
import { isCommonPause } from '../../prosody/labels';
import { isProminentLabel, isWeakLabel } from '../../prosody/prominence';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { TierData } from '../../textgrid/grid';
import { itemHolding } from '../../textgrid/items';
import { type Beat, beatsOf } from './beats';

/** Weak prominence counts as plain, but is learnt as a class of its own: it is where annotators waver. */
export const [PLAIN, WEAK, PROMINENT] = [0, 1, 2];
export const CLASS_COUNT = 3;
export const UNLABELLED = -1;

/** Where only prominence is written, so many beats without any are a part that nobody has labelled yet. */
const LONGEST_PLAIN_RUN = 60;

/** What a take's labels say of each of its beats. */
export interface Marks {
  readonly classes: Int8Array;
  /** The point or label that makes a beat prominent. */
  readonly sources: ReadonlyMap<number, ItemRef>;
  /** The tier that a new mark would go on. */
  readonly tier: number;
  /** Its interval at each beat, or -1. */
  readonly items: readonly number[];
  /** What that tier writes for a plain beat: "0", say, or nothing. */
  readonly plainLabel: string;
}

export function hasMarks({ speech }: Take): boolean {
  return speech.words.at(0)?.isProminent !== undefined;
}

/** For a take that has marks. */
export function marksOf({ speech, grid, config }: Take, beats: readonly Beat[] = beatsOf(speech)): Marks {
  const sources = new Map<number, ItemRef>();
  beats.forEach((beat, index) => {
    if (beat.before > 0) return;
    for (const mark of speech.words[beat.word].prominenceMarks ?? []) {
      const { starts, ends } = grid.tiers[mark.tier];
      const time = (starts[mark.item] + ends[mark.item]) / 2;
      sources.set(index + firstWhere(beat.after, (step) => beats[index + step].end > time), mark);
    }
  });

  const tier = [...sources.values()].at(0)?.tier ?? speech.roles.prominence ?? speech.roles.tones ?? 0;
  const items = beats.map((beat) => itemHolding(grid.tiers[tier], middleOf(beat)));
  const labels = items.map((item) => (item < 0 ? '' : grid.tiers[tier].labels[item].trim()));
  const isPlain = (label: string): boolean => !isProminentLabel(label, config) && !isWeakLabel(label);
  const written =
    tier === speech.roles.prominence ? labels.filter((label) => label !== '' && isPlain(label)) : [];
  const plainLabel = 2 * written.length > sources.size ? byFrequency(written)[0] : '';

  const classes = Int8Array.from(labels, (label, index) => {
    if (sources.has(index)) return PROMINENT;
    if (label === '' && plainLabel !== '') return UNLABELLED;
    return isWeakLabel(label) ? WEAK : PLAIN;
  });
  if (plainLabel === '' && beats.length > 0)
    dropUnlabelledRuns(
      classes,
      beats,
      grid.tiers[tier],
      grid.tiers[speech.roles.syllables ?? speech.words[0].tier],
    );
  return { classes, sources, tier, items, plainLabel };
}

/** A stretch of a long recording may hold only part of a run, so it is measured on the tiers, from mark to mark. */
function dropUnlabelledRuns(
  classes: Int8Array,
  beats: readonly Beat[],
  marks: TierData,
  units: TierData,
): void {
  const isWritten = (label: string): boolean => !isCommonPause(label.trim());
  const isLong = (time: number): boolean => {
    let after = firstWhere(marks.labels.length, (item) => marks.ends[item] > time);
    let before = after - 1;
    while (before >= 0 && !isWritten(marks.labels[before])) before--;
    while (after < marks.labels.length && !isWritten(marks.labels[after])) after++;
    const [from, to] = [marks.ends[before] ?? -Infinity, marks.starts[after] ?? Infinity].map((edge) =>
      firstWhere(units.labels.length, (item) => units.ends[item] > edge),
    );
    return (
      units.labels.slice(from, Math.min(to, from + 3 * LONGEST_PLAIN_RUN)).filter(isWritten).length >
      LONGEST_PLAIN_RUN
    );
  };
  for (let [from, index] = [0, 0]; index <= classes.length; index++) {
    if (classes[index] === PLAIN) continue;
    const isAtEdge = index > from && (from === 0 || index === classes.length);
    if (index - from > LONGEST_PLAIN_RUN || (isAtEdge && isLong(middleOf(beats[(from + index) >> 1]))))
      classes.fill(UNLABELLED, from, index);
    from = index + 1;
  }
}
