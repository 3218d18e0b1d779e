// What the paper's comparisons share: models of equal size, and confusion matrices.
import type { Cancellation } from '../../base/cancel';
import { mean } from '../../base/numbers';
import { PITCH_STREAMS, SPECTRUM_DIMENSIONS } from '../../kernels/assembly/shared/cdm-layout';
import { leafCount } from '../../models/cdm/inspect';
import type { CdmModel } from '../../models/cdm/model';
import type { Take } from '../../prosody/take';
import { recipeFor } from './recipes';
import { canModel, type HeardTake } from './sound';
import { trainCdmFolds } from './train';
import { type Folds, type HeldOut, required } from '../judge';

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
  const { weights } = first[0];
  const matched = (focus: PaperFocus): CdmModel[] => {
    const recipe = {
      ...recipeFor(suited, 0),
      focus,
      weights,
      leafBudget: meanLeafCount(first),
      mdlFactor: 0,
    };
    return required(trainCdmFolds(folds, focus, cancellation, { recipe }));
  };
  return new Map(focuses.map((focus) => [focus, focus === suited ? first : matched(focus)]));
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
export type Outcome = HeldOut['outcomes'][number] & { readonly syllable: number };

export function outcomeAt(take: Take, syllable: number, given: number, predicted: number): Outcome {
  const { start, end } = take.speech.syllables[syllable];
  return { take, syllable, start, end, given, predicted };
}
