import { clamp } from '../../base/numbers';
import type { Focus, StreamWeights } from '../../models/cdm/model';
import type { Recipe } from '../../models/cdm/train';

/**
 * Thirty-nine spectral dimensions would drown the five of pitch, and the trees would learn phones only. So a stream
 * counts by what the model is for.
 */
const WEIGHTS: Record<Focus, StreamWeights> = {
  phone: { spectrum: 1, pitch: [0.3, 0.3, 0.3, 0.3, 0.3] },
  triphone: { spectrum: 1, pitch: [1, 1, 1, 1, 1] },
  tone: { spectrum: 0.2, pitch: [0.15, 1, 0.05, 0.03, 1] },
  position: { spectrum: 0.5, pitch: [1, 1, 1, 1, 1] },
};

/** For a model that is looked into for what shapes F0: its trees must not split for the spectrum's sake. */
export const PATTERN_WEIGHTS: StreamWeights = { spectrum: 0, pitch: [1, 0.3, 0.05, 0.03, 1] };

/** Beyond this, more tied states cost time and gain little. */
const MAX_LEAVES = 4000;
const MIN_LEAVES = 60;
const SEGMENTS_PER_LEAF = 12;

/** How a model with some focus is trained on so many segments. */
export function recipeFor(focus: Focus, segmentCount: number): Recipe {
  return {
    focus,
    weights: WEIGHTS[focus],
    leafBudget: Math.round(clamp(segmentCount / SEGMENTS_PER_LEAF, MIN_LEAVES, MAX_LEAVES)),
    mdlFactor: 1,
    minSegments: 15,
    priorFrames: 1,
    slackFrames: 0,
    method: 'baum-welch',
    passes: [2, 1],
  };
}
