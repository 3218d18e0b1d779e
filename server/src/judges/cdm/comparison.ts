// What the paper's comparisons share: models of equal size, and confusion matrices.
import type { Cancellation } from '../../base/cancel';
import { mean, sum } from '../../base/numbers';
import { PITCH_STREAMS, SPECTRUM_DIMENSIONS } from '../../kernels/assembly/shared/cdm-layout';
import { leafCount } from '../../models/cdm/inspect';
import type { CdmModel, Focus } from '../../models/cdm/model';
import type { Take } from '../../prosody/take';
import { recipeFor } from './recipes';
import { canModel, type HeardTake } from './sound';
import { required, trainCdmFolds } from './train';

export type Folds = readonly (readonly Take[])[];

export const MODEL_NAMES = { phone: 'CDPhM', tone: 'CDTM', position: 'CDPM' } as const;
type PaperFocus = keyof typeof MODEL_NAMES;

/**
 * The three focuses at matched parameter counts. The one that suits the task is trained first, and the others get its
 * recipe and its number of tied states, so that they differ in their focus alone.
 */
export function matchedModels(
  folds: Folds,
  suited: PaperFocus,
  cancellation: Cancellation,
): Map<PaperFocus, CdmModel[]> {
  const first = required(trainCdmFolds(folds, suited, cancellation));
  const focuses = Object.keys(MODEL_NAMES) as PaperFocus[];
  return new Map(
    focuses.map((focus) => [focus, focus === suited ? first : matchedTo(first, folds, focus, cancellation)]),
  );
}

function matchedTo(
  models: readonly CdmModel[],
  folds: Folds,
  focus: Focus,
  cancellation: Cancellation,
): CdmModel[] {
  const recipe = {
    ...recipeFor(models[0].focus, 0),
    focus,
    leafBudget: meanLeafCount(models),
    mdlFactor: 0,
    weights: models[0].weights,
  };
  return required(trainCdmFolds(folds, focus, cancellation, { recipe }));
}

function meanLeafCount(models: readonly CdmModel[]): number {
  return Math.round(mean(models.map(leafCount)));
}

/** A state has two numbers for each dimension, a space weight for each pitch stream, and a self-loop. */
export function parameterCount(models: readonly CdmModel[]): number {
  const spectrum = models[0].weights.spectrum > 0 ? 2 * SPECTRUM_DIMENSIONS : 0;
  return meanLeafCount(models) * (spectrum + 3 * PITCH_STREAMS + 1);
}

/** Runs `test` on every take that has F0, with the model that left its fold out. */
export function heldOut<Model, Result>(
  folds: Folds,
  models: readonly Model[],
  cancellation: Cancellation,
  test: (model: Model, take: HeardTake) => Result[],
): Result[] {
  return folds.flatMap((takes, fold) =>
    takes.filter(canModel).flatMap((take) => {
      cancellation.check();
      return test(models[fold], take);
    }),
  );
}

/** One syllable's given and recognised class. */
export interface Outcome {
  readonly take: Take;
  readonly syllable: number;
  readonly given: number;
  readonly recognised: number;
}

/** A percentage to one decimal, or null if there is nothing to count. */
export function percentage(part: number, whole: number): number | null {
  return whole > 0 ? Number(((100 * part) / whole).toFixed(1)) : null;
}

export function accuracy(outcomes: readonly Pick<Outcome, 'given' | 'recognised'>[]): number | null {
  return percentage(
    sum(outcomes.map(({ given, recognised }) => Number(given === recognised))),
    outcomes.length,
  );
}

/** The percentage of the syllables of a given class that were recognised as another. */
export function confusionShare(
  outcomes: readonly Outcome[],
  given: number,
  recognised: number,
): number | null {
  const column = outcomes.filter((outcome) => outcome.given === given);
  return percentage(column.filter((outcome) => outcome.recognised === recognised).length, column.length);
}

/** Takes from all over a list that hold about so many syllables, or all of them. */
export function sampleTakes(takes: readonly Take[], syllableCount: number): Take[] {
  const share = syllableCount / sum(takes.map(({ speech }) => speech.syllables.length));
  return takes.filter((_take, at) => share >= 1 || Math.ceil((at + 1) * share) > Math.ceil(at * share));
}

/** How well breaks at or above a level are found, in per cent. */
export function detection(
  outcomes: readonly { readonly given: number; readonly predicted: number }[],
  level: number,
): Record<'recall' | 'precision' | 'f1' | 'accuracy', number | null> & { marked: number } {
  const marked = outcomes.filter(({ given }) => given >= level);
  const found = outcomes.filter(({ predicted }) => predicted >= level).length;
  const hits = marked.filter(({ predicted }) => predicted >= level).length;
  return {
    marked: marked.length,
    recall: percentage(hits, marked.length),
    precision: percentage(hits, found),
    f1: percentage(2 * hits, marked.length + found),
    accuracy: percentage(outcomes.length - marked.length - found + 2 * hits, outcomes.length),
  };
}
