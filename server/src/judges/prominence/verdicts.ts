import { groupBy } from '../../base/collections';
import { argMax } from '../../base/numbers';
import { middleOf } from '../../prosody/draft';
import { isPitchAccent, isProminentLabel } from '../../prosody/prominence';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { GridChange } from '../../protocol/grid-change';
import type { Explanation, Assessment } from '../judge';
import { type Beat, beatsOf } from './beats';
import { evidenceFor } from './evidence';
import { CLASS_COUNT, commonest, type Marks, marksOf, PLAIN, PROMINENT, UNLABELLED, WEAK } from './marks';
import { anyProminent, classShares, type ProminenceModel } from './model';
import { decide } from './words';

/** How many labels are taken to be slips before the evidence is seen. */
const ERROR_RATE = 0.02;
/** Without F0, suspicion is scaled by this: such labels keep their order, and are never shown unasked. */
const ABSTENTION_SCALE = 0.5;
/** ToBI's accent whose type is still to be chosen. */
const UNTYPED_ACCENT = '*';

/** The beats of one word that one label speaks for: a syllable where each has its own, and else the word. */
interface Site {
  readonly beats: readonly number[];
  /** Its marks, if it has any. */
  readonly sources: readonly ItemRef[];
  /** The beat that is marked or, failing that, the likeliest to be. */
  readonly focus: number;
}

export function judgeProminence(model: ProminenceModel, take: Take): Assessment[] {
  const [marks, beats, shares] = [marksOf(take), beatsOf(take.speech), classShares(model, take)];
  const markLabel = usualMark(take, marks);
  const labelOf = ({ tier, item }: ItemRef): string => take.grid.tiers[tier].labels[item].trim();
  const labelled = [...beats.keys()].filter((beat) => marks.classes[beat] !== UNLABELLED);
  // A mark may cover several syllables, and a blank interval several words.
  const groups = groupBy(labelled, (beat) => `${beats[beat].word} ${marks.items[beat]}`);

  return [...groups.values()].map((own): Assessment => {
    const sources = own.flatMap((beat) => marks.sources.get(beat) ?? []);
    const likeliest = own[argMax(own.map((beat) => shares[beat * CLASS_COUNT + PROMINENT]))];
    const site = { beats: own, sources, focus: own.find((beat) => marks.sources.has(beat)) ?? likeliest };
    const isMarked = sources.length > 0;
    const prominent = anyProminent(shares, own);
    const plain = own.reduce((share, beat) => share * shares[beat * CLASS_COUNT + PLAIN], 1);
    // Annotators waver between neighbouring degrees, so a weak prominence is no evidence of a slip either way.
    const isWeak = own.some((beat) => marks.classes[beat] === WEAK);
    const [forGiven, against] = isMarked ? [prominent, plain] : [isWeak ? 1 - prominent : plain, prominent];
    const suspicion =
      (ERROR_RATE * against) / (ERROR_RATE * against + (1 - ERROR_RATE) * forGiven + Number.MIN_VALUE);
    const { ref, start, end } = placeOf(take, marks, site);
    const written = ref.tier === marks.tier || isMarked ? labelOf(ref) : '';
    const isInside = !isMarked && isProminentLabel(written, take.config);
    return {
      ...ref,
      start,
      end,
      given: written || 'plain',
      suggested: isMarked ? marks.plainLabel || 'plain' : markLabel,
      suspicion: isInside ? 0 : take.pitch ? suspicion : ABSTENTION_SCALE * suspicion,
      predicted: decide(prominent),
      explain: () => ({
        reason: `"${take.speech.words[beats[site.focus].word].text}" is ${isMarked ? '' : 'not '}marked as prominent here, but ${evidenceFor(model, take, site.focus, !isMarked)}`,
        fix: isMarked
          ? unmarking(take, marks, site)
          : marking(take, marks, beats[site.focus], ref, markLabel),
      }),
    };
  });
}

/** The label that holds or would hold the mark. Where the tier has nothing for this word alone, the word. */
function placeOf(
  { grid, speech }: Take,
  marks: Marks,
  site: Site,
): { ref: ItemRef; start: number; end: number } {
  const beats = beatsOf(speech);
  const word = speech.words[beats[site.focus].word];
  const item = marks.items[site.focus];
  const ref =
    site.sources.at(0) ?? (item < 0 ? { tier: word.tier, item: word.item } : { tier: marks.tier, item });
  const { kind, starts, ends } = grid.tiers[ref.tier];
  const neighbours = [site.beats[0] - 1, site.beats[site.beats.length - 1] + 1];
  const isShared =
    site.sources.length === 0 && item >= 0 && neighbours.some((beat) => marks.items[beat] === item);
  if (isShared || kind === 'point') return { ref, start: word.start, end: word.end };
  return { ref, start: starts[ref.item], end: ends[ref.item] };
}

function usualMark({ grid, speech, config }: Take, marks: Marks): string {
  if (marks.tier === speech.roles.tones) return UNTYPED_ACCENT;
  const used = grid.tiers[marks.tier].labels.filter((label) => isProminentLabel(label, config));
  return commonest(used)?.trim() ?? config.labels?.prominent?.at(0) ?? 'S';
}

function marking(
  { grid, speech }: Take,
  marks: Marks,
  beat: Beat,
  ref: ItemRef,
  label: string,
): Explanation['fix'] {
  const { tier } = marks;
  const { kind, starts, ends } = grid.tiers[tier];
  const title = `Mark as prominent with "${label}"`;
  if (kind === 'point') {
    const time = Number(middleOf(beat.nucleus ?? beat).toFixed(4));
    if (Array.prototype.includes.call(starts, time)) return undefined;
    return { title, changes: [{ kind: 'insertItem', tier, start: time, end: time, label }] };
  }
  if (ref.tier !== tier) return undefined;
  const beats = beatsOf(speech);
  const isOwn = beats.every(({ word }, other) => word === beat.word || marks.items[other] !== ref.item);
  if (isOwn) return { title, changes: [{ kind: 'setLabel', ...ref, label }] };
  const [start, end] = [Math.max(beat.start, starts[ref.item]), Math.min(beat.end, ends[ref.item])];
  return { title, changes: [{ kind: 'insertItem', tier, start, end, label }] };
}

function unmarking({ grid, speech }: Take, marks: Marks, { sources }: Site): Explanation['fix'] {
  // A label such as "H* L-L%" also holds edge tones, which must stay.
  const holdsMore = ({ tier, item }: ItemRef): boolean => {
    const label = grid.tiers[tier].labels[item].trim();
    return tier === speech.roles.tones && isPitchAccent(label) && /[\s%-]/.test(label);
  };
  if (sources.some(holdsMore)) return undefined;
  const changes = sources.map((ref): GridChange =>
    grid.tiers[ref.tier].kind === 'point'
      ? { kind: 'removeItem', ...ref }
      : { kind: 'setLabel', ...ref, label: marks.plainLabel },
  );
  return {
    title: marks.plainLabel ? `Mark as plain with "${marks.plainLabel}"` : 'Remove the mark',
    changes,
  };
}
