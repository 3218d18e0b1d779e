import { formatMs, lengthOf, type TimeRange } from '../base/units';
import type { NewItem } from '../protocol/grid-change';
import type { Labels } from './labels';
import { roundToMs, type Script, type TimedSyllable } from './script';

/** A label error that was made on purpose. Its times are those that a finding on it has. */
export interface PlantedError extends TimeRange {
  /** The rule that should find it. */
  readonly rule: string;
  readonly tier: string;
  readonly description: string;
}

/** Alters the labels and says how; undefined where the script has no fit place. */
export type Mistake<Tiers = Labels> = (labels: Tiers, script: Script) => PlantedError | undefined;

const BOUNDARY_SHIFT_SEC = 0.08;
const GAP_SEC = 0.05;
const OVERLAP_SEC = 0.02;

const missingBreak: Mistake = (labels, { syllables }) => {
  const syllable = best(syllables.slice(0, -1), ({ breakAfter }) => (breakAfter < 4 ? breakAfter : 0));
  if (!syllable) return undefined;
  const { end, breakAfter, character } = syllable;
  labels.breaks = labels.breaks.filter((point) => point.start !== end);
  const description = `The level ${breakAfter} break after ${character} is missing`;
  return { rule: 'suspect-break', tier: 'breaks', start: end, end, description };
};

const surplusBreak: Mistake = (labels, { syllables }) => {
  const syllable = best(syllables, (each) => (each.endsWord ? 0 : 1 / lengthOf(each.final)));
  if (!syllable) return undefined;
  const { end, character } = syllable;
  labels.breaks = [...labels.breaks, { start: end, end, label: '2' }].sort((a, b) => a.start - b.start);
  const description = `A level 2 break is marked inside a word, after ${character}`;
  return { rule: 'suspect-break', tier: 'breaks', start: end, end, description };
};

const wrongTone =
  (spoken: number, written: number): Mistake =>
  (labels, { syllables }) => {
    const syllable = best(syllables, ({ tone, final }) => (tone === spoken ? lengthOf(final) : 0));
    if (!syllable) return undefined;
    const { final, character, pinyin } = syllable;
    endingAt(labels.syllables, final.end).label = `${pinyin}${written}`;
    endingAt(labels.phones, final.end).label = `${final.name}${written}`;
    const description = `${character} is spoken as ${pinyin}${spoken} and labelled ${pinyin}${written}`;
    return { rule: 'suspect-tone', tier: 'phones', start: final.start, end: final.end, description };
  };

const lateBoundary: Mistake = (labels, { syllables }) => {
  const hisses = ({ initial }: TimedSyllable): boolean => /^[sxzcjq]/.test(initial?.name ?? '');
  const syllable = best(syllables, (each) => (hisses(each) ? lengthOf(each.final) - 0.12 : 0));
  if (!syllable) return undefined;
  const { final, character } = syllable;
  const time = roundToMs(final.start + BOUNDARY_SHIFT_SEC);
  endingAt(labels.phones, final.start).end = time;
  endingAt(labels.phones, final.end).start = time;
  const description = `The boundary inside ${character} is ${formatMs(BOUNDARY_SHIFT_SEC)} late`;
  return { rule: 'suspect-alignment', tier: 'phones', start: time, end: time, description };
};

const gap: Mistake = (labels, { durationSec }) => {
  const pause = endingAt(labels.words, durationSec);
  const start = pause.start;
  pause.start = roundToMs(start + GAP_SEC);
  const description = `A ${formatMs(GAP_SEC)} gap follows the last word`;
  return { rule: 'interval-gap', tier: 'words', start, end: pause.start, description };
};

const overlap: Mistake = (labels, { durationSec }) => {
  const pause = endingAt(labels.syllables, durationSec);
  const end = pause.start;
  pause.start = roundToMs(end - OVERLAP_SEC);
  const description = `The last pause overlaps the last syllable by ${formatMs(OVERLAP_SEC)}`;
  return { rule: 'interval-overlap', tier: 'syllables', start: pause.start, end, description };
};

/** Files that get a mistake take these in turn. */
export const MISTAKES: readonly Mistake[] = [
  missingBreak,
  wrongTone(4, 2),
  gap,
  lateBoundary,
  surplusBreak,
  wrongTone(1, 3),
  overlap,
  missingBreak,
];

/** The first syllable with the highest score, if that is above 0. */
function best(
  syllables: readonly TimedSyllable[],
  score: (syllable: TimedSyllable) => number,
): TimedSyllable | undefined {
  const top = syllables.reduce((leader, each) => (score(each) > score(leader) ? each : leader));
  return score(top) > 0 ? top : undefined;
}

function endingAt(items: readonly NewItem[], time: number): NewItem {
  return items[items.findIndex((item) => item.end === time)];
}
