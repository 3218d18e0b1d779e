import { byFrequency, groupBy } from '../../base/collections';
import { argMax } from '../../base/numbers';
import { middleOf } from '../../prosody/draft';
import { isPitchAccent, isProminentLabel } from '../../prosody/prominence';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { GridChange } from '../../protocol/grid-change';
import type { Site } from '../classifier';
import type { Explanation } from '../judge';
import type { Beat } from './beats';
import { evidenceFor } from './explain';
import { CLASS_COUNT, type Marks, marksOf, PLAIN, PROMINENT, UNLABELLED, WEAK } from './marks';
import { anyProminent, classPosteriors, type Measures, type ProminenceModel } from './model';

/** ToBI's accent whose type is still to be chosen. */
export const UNTYPED_ACCENT = '*';

/** The beats of one word that one label speaks for: a syllable where each has its own, and else the word. */
interface Unit {
  readonly beats: readonly number[];
  /** Its marks, if it has any. */
  readonly sources: readonly ItemRef[];
  /** The beat that is marked or, failing that, the likeliest to be. */
  readonly focus: number;
}

interface Judged extends Site {
  readonly name: string;
  readonly written: readonly string[];
  /** @param mark What to write, in place of the tier's usual mark. */
  explain(suggested: number, mark?: string): Explanation;
}

/** A mark has moved if the model is this sure of both places, and they are this near. */
const SURELY_MOVED = 0.95;
const NEAR_STEPS = [1, -1, 2, -2];

/** With calibrated probabilities, F1 is highest when the threshold is half of that F1. */
export function isProminent(probability: number): boolean {
  return probability >= 0.4;
}

/** For each word, the indices of its beats. */
export function beatsByWord({ take, beats }: Pick<Measures, 'take' | 'beats'>): number[][] {
  const groups = groupBy(beats.keys(), (beat) => beats[beat].word);
  return take.speech.words.map((_, word) => groups.get(word) ?? []);
}

/** For each word, the probability that it is prominent. */
export function wordProbabilities(model: ProminenceModel, measures: Measures): number[] {
  const posteriors = classPosteriors(model, measures);
  return beatsByWord(measures).map((beats) => anyProminent(posteriors, beats));
}

export function sitesOf(model: ProminenceModel, measures: Measures): Site[] {
  const { take, beats } = measures;
  const [marks, posteriors] = [marksOf(take, beats), classPosteriors(model, measures)];
  const markLabel = usualMark(take, marks);
  const labelled = [...beats.keys()].filter((beat) => marks.classes[beat] !== UNLABELLED);
  // A mark may cover several syllables, and a blank interval several words.
  const groups = groupBy(labelled, (beat) => `${beats[beat].word} ${marks.items[beat]}`);

  const sites = [...groups.values()].map((own): Judged => {
    const sources = own.flatMap((beat) => marks.sources.get(beat) ?? []);
    const likeliest = own[argMax(own.map((beat) => posteriors[beat * CLASS_COUNT + PROMINENT]))];
    const unit = { beats: own, sources, focus: own.find((beat) => marks.sources.has(beat)) ?? likeliest };
    const isMarked = sources.length > 0;
    const prominent = anyProminent(posteriors, own);
    const plain = own.reduce((share, beat) => share * posteriors[beat * CLASS_COUNT + PLAIN], 1);
    const given = isMarked ? PROMINENT : own.some((beat) => marks.classes[beat] === WEAK) ? WEAK : PLAIN;
    const { ref, start, end } = placeOf(measures, marks, unit);
    const written = ref.tier === marks.tier || isMarked ? labelAt(take, ref) : '';
    return {
      ...ref,
      start,
      end,
      given,
      posterior: [plain, Math.max(0, 1 - plain - prominent), prominent],
      written: [marks.plainLabel || 'plain', 'weak', markLabel].with(given, written || 'plain'),
      // The other words under a long mark have no label of their own.
      alsoRight: !isMarked && isProminentLabel(written, take.config) ? [PROMINENT] : undefined,
      abstains: !take.pitch,
      name: nameOf(take, beats[unit.focus]),
      explain: (_suggested, label = markLabel) => ({
        reason: `"${take.speech.words[beats[unit.focus].word].text}" is ${isMarked ? '' : 'not '}marked as prominent here, but ${evidenceFor(model, measures, unit.focus, !isMarked)}`,
        fix: isMarked
          ? unmarking(take, marks, unit)
          : marking(measures, marks, beats[unit.focus], ref, label),
      }),
    };
  });
  return withMovedMarks(sites);
}

/** A mark that was typed a place too early or late is one slip, so only the more telling of its two places speaks. */
function withMovedMarks(sites: readonly Judged[]): Site[] {
  const belief = ({ given, posterior }: Site): number => posterior[given];
  const isWrongly = (site: Site, given: number): boolean =>
    site.given === given && !site.alsoRight && site.posterior[PROMINENT - given] > SURELY_MOVED;
  const result: Site[] = [...sites];
  sites.forEach((from, at) => {
    if (!isWrongly(from, PROMINENT)) return;
    const near = NEAR_STEPS.map((step) => at + step).find(
      (other) => other in sites && result[other] === sites[other] && isWrongly(sites[other], PLAIN),
    );
    if (near === undefined) return;
    const [to, mark] = [sites[near], from.written[PROMINENT]];
    const explain = (): Explanation => {
      const [removal, addition] = [from.explain(PLAIN), to.explain(PROMINENT, mark)];
      const changes = removal.fix && addition.fix && [...removal.fix.changes, ...addition.fix.changes];
      return {
        reason: `${removal.reason}; the mark seems to belong on ${to.name}`,
        fix: changes && { title: `Move "${mark}" to ${to.name}`, changes },
      };
    };
    const [speaking, silent] = belief(from) <= belief(to) ? [at, near] : [near, at];
    result[speaking] = { ...sites[speaking], explain };
    result[silent] = { ...sites[silent], abstains: true };
  });
  return result;
}

function nameOf({ speech }: Take, { word, before, after }: Beat): string {
  return `${before + after > 0 ? `syllable ${before + 1} of ` : ''}"${speech.words[word].text}"`;
}

function labelAt({ grid }: Take, { tier, item }: ItemRef): string {
  return grid.tiers[tier].labels[item].trim();
}

/** The label that holds or would hold the mark. Where the tier has nothing for this unit alone, its part of the word. */
function placeOf(
  { take: { grid, speech }, beats }: Measures,
  marks: Marks,
  unit: Unit,
): { ref: ItemRef; start: number; end: number } {
  const word = speech.words[beats[unit.focus].word];
  const item = marks.items[unit.focus];
  const ref =
    unit.sources.at(0) ?? (item < 0 ? { tier: word.tier, item: word.item } : { tier: marks.tier, item });
  const { kind, starts, ends } = grid.tiers[ref.tier];
  const neighbours = [unit.beats[0] - 1, unit.beats[unit.beats.length - 1] + 1];
  const isShared =
    unit.sources.length === 0 && item >= 0 && neighbours.some((beat) => marks.items[beat] === item);
  if (!isShared && kind === 'interval') return { ref, start: starts[ref.item], end: ends[ref.item] };
  const [first, last] = [beats[unit.beats[0]], beats[unit.beats[unit.beats.length - 1]]];
  return {
    ref,
    start: first.before > 0 ? first.start : word.start,
    end: last.after > 0 ? last.end : word.end,
  };
}

function usualMark(take: Take, { tier, sources }: Marks): string {
  if (tier === take.speech.roles.tones) return UNTYPED_ACCENT;
  const used = [...sources.values()].map((ref) => labelAt(take, ref));
  return byFrequency(used).at(0) ?? take.config.labels?.prominent?.at(0) ?? 'S';
}

function marking(
  { take: { grid }, beats }: Measures,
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
  const isOwn = beats.every(({ word }, other) => word === beat.word || marks.items[other] !== ref.item);
  if (isOwn) return { title, changes: [{ kind: 'setLabel', ...ref, label }] };
  const [start, end] = [Math.max(beat.start, starts[ref.item]), Math.min(beat.end, ends[ref.item])];
  return { title, changes: [{ kind: 'insertItem', tier, start, end, label }] };
}

function unmarking({ grid, speech }: Take, marks: Marks, { sources }: Unit): Explanation['fix'] {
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
