import { clamp } from '../../base/numbers';
import type { Focus, StreamWeights } from '../../models/cdm/model';
import type { Recipe } from '../../models/cdm/train';

/**
 * Thirty-nine spectral dimensions would drown the five of pitch, and the trees would learn phones only. So a stream
 * counts by what the model is for.
 */
const WEIGHTS: Record<Focus, StreamWeights> = {
  phone: { spectrum: 1, pitch: [0.3, 0.3, 0.3, 0.3, 0.3] },
  triphone: { spectrum: 0.6, pitch: [0.15, 1, 0.05, 0.03, 1] },
  tone: { spectrum: 0.3, pitch: [0.15, 1, 0.05, 0.03, 1] },
  position: { spectrum: 0.3, pitch: [0.6, 1, 0.2, 0.2, 1] },
};

/**
 * For a model that is looked into for what shapes F0. Its trees must not split for the spectrum's sake, nor by chance:
 * phones have ten times the questions of the other factors, and would win every split that only fits noise.
 */
export const PATTERN_RECIPE: Partial<Recipe> = {
  weights: { spectrum: 0, pitch: [1, 0.3, 0.05, 0.03, 1] },
  mdlFactor: 3,
  minSegments: 15,
  parentFrames: 20,
  // Re-estimated on pitch alone, states drift to the extremes of F0 and no longer stand for thirds of a phone.
  passes: [0],
};

/** Beside a classifier of the contour, the spectrum, deep trees and re-estimating the flat start gain nothing. */
export const QUICK_TONE_RECIPE: Partial<Recipe> = {
  passes: [0],
  mdlFactor: 1,
  minSegments: 15,
  leafBudget: 250,
  parentFrames: 30,
  weights: { ...WEIGHTS.tone, spectrum: 0 },
};

/** Beyond this, more tied states cost time and gain little. */
const MAX_LEAVES = 4000;
/** A CDPhM has about 180 roots, and models that are compared with it must leave it room to split. */
const MIN_LEAVES = 250;

/** Prosody has many small effects. Deep trees whose leaves lean on their parents catch more of them. */
const DEEP = { segmentsPerLeaf: 4.5, mdlFactor: 0.3, minSegments: 6, parentFrames: 100, passes: [2] };
const GROWTH = {
  phone: { segmentsPerLeaf: 12, mdlFactor: 1, minSegments: 15, parentFrames: 0, passes: [2, 1] },
  triphone: { segmentsPerLeaf: 4.5, mdlFactor: 0.7, minSegments: 8, parentFrames: 30, passes: [2, 1] },
  tone: DEEP,
  position: DEEP,
};

/** How a model with some focus is trained on so many segments. */
export function recipeFor(focus: Focus, segmentCount: number): Omit<Recipe, 'tones'> {
  const { segmentsPerLeaf, ...growth } = GROWTH[focus];
  return {
    ...growth,
    focus,
    weights: WEIGHTS[focus],
    leafBudget: Math.round(clamp(segmentCount / segmentsPerLeaf, MIN_LEAVES, MAX_LEAVES)),
    priorFrames: 1,
    slackFrames: 0,
    method: 'baum-welch',
  };
}
