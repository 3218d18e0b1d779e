// A label is judged only by a model that never trained on its file or, in a long recording, on its stretch.
import { basename, extname } from 'node:path';
import { groupBy } from '../base/collections';
import { clamp, sum } from '../base/numbers';
import { hashText } from '../base/random';
import type { TimeRange } from '../base/units';
import type { Take } from '../prosody/take';
import type { Assessment, Folds } from './judge';
import { cutsOf, durationOf, isWithin, sliceTake, snapped } from './stretches';

const FOLD_COUNT = 5;
/** A stretch is judged again after each edit in it, so it is short. A tiny corpus needs shorter ones to fill its folds. */
const [MIN_STRETCH_SEC, MAX_STRETCH_SEC] = [8, 30];
/** A file with more than this share of the corpus would make the folds uneven, so its stretches are dealt out. */
const MAX_FILE_SHARE = 1 / (2 * FOLD_COUNT);
/** A stretch is judged with so much of its neighbours in view, so that its edges do not pass for those of an utterance. */
export const CONTEXT_SEC = 4;

/** By file stem: where a recording is cut, and the fold of each stretch. */
export type FoldPlan = ReadonlyMap<string, { cuts: readonly number[]; folds: readonly number[] }>;

export interface Stretch extends TimeRange {
  readonly fold: number;
}

/**
 * Deals files into folds by name, so that the folds do not depend on where the corpus lies. Files of one name share
 * their folds, so that no model learns a file's labels from its backup or a second annotator's copy.
 */
export function planFolds(takes: readonly Take[]): FoldPlan {
  const byStem = inSeededOrder([...groupBy(takes, stemOf)], ([stem]) => stem);
  const totalSec = sum(byStem.map(([, [first]]) => durationOf(first)));
  const stretchSec = clamp(totalSec / (4 * FOLD_COUNT), MIN_STRETCH_SEC, MAX_STRETCH_SEC);
  let dealt = 0;
  return new Map(
    byStem.map(([stem, [first]]) => {
      const isDealtOut = durationOf(first) > MAX_FILE_SHARE * totalSec;
      const cuts = cutsOf(first, isDealtOut ? stretchSec : MAX_STRETCH_SEC);
      const fold = dealt++ % FOLD_COUNT;
      return [stem, { cuts, folds: [fold, ...cuts.map(() => (isDealtOut ? dealt++ % FOLD_COUNT : fold))] }];
    }),
  );
}

/** They cover all time: the first starts at -Infinity. A file that came after training is new to every model. */
export function stretchesOf(plan: FoldPlan, take: Take): Stretch[] {
  const { cuts, folds } = plan.get(stemOf(take)) ?? { cuts: cutsOf(take, MAX_STRETCH_SEC), folds: [] };
  return [-Infinity, ...cuts].map((start, at) => ({
    ...snapped(take.speech, { start, end: cuts[at] ?? Infinity }),
    fold: folds[at] ?? 0,
  }));
}

/** A file stays whole unless its stretches are in different folds. */
export function splitIntoFolds(takes: readonly Take[], plan = planFolds(takes)): Take[][] {
  const folds = Array.from({ length: FOLD_COUNT }, (): Take[] => []);
  for (const take of takes) {
    const stretches = stretchesOf(plan, take);
    if (stretches.every(({ fold }) => fold === stretches[0].fold)) folds[stretches[0].fold].push(take);
    else for (const stretch of stretches) folds[stretch.fold].push(sliceTake(take, stretch));
  }
  return folds;
}

/** Assesses each stretch with the models that left it out. What is said of it depends on nothing beyond its context. */
export function assessStretches(
  plan: FoldPlan,
  take: Take,
  assess: (part: Take, fold: number) => Assessment[],
  stretches = stretchesOf(plan, take),
): Assessment[] {
  return stretches.flatMap((stretch) => {
    const inContext = sliceTake(take, { start: stretch.start - CONTEXT_SEC, end: stretch.end + CONTEXT_SEC });
    return assess(inContext, stretch.fold).filter((assessment) => isWithin(stretch, assessment));
  });
}

/** What the model that leaves one group out may learn from. Any other number, such as -1, leaves none out. */
export function otherThan<T>(groups: readonly (readonly T[])[], leftOut: number): T[] {
  return groups.filter((_items, group) => group !== leftOut).flat();
}

/** From all over each fold, so that all together last about so long. */
export function sampleFolds(folds: Folds, totalSec: number): Take[][] {
  const share = totalSec / sum(folds.flat().map(durationOf));
  return folds.map((takes) => evenSample(takes, share));
}

/** Takes from all over a list that hold about so many syllables, or all of them. */
export function sampleTakes(takes: readonly Take[], syllableCount: number): Take[] {
  return evenSample(takes, syllableCount / sum(takes.map(({ speech }) => speech.syllables.length)));
}

/** A shuffle that depends on the names alone. */
export function inSeededOrder<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, rank: hashText(`${nameOf(item)}.folds`) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

function evenSample<T>(items: readonly T[], share: number): T[] {
  return items.filter((_item, at) => share >= 1 || Math.ceil((at + 1) * share) > Math.ceil(at * share));
}

function stemOf({ path }: Take): string {
  return basename(path, extname(path));
}
