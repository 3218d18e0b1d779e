import { addScaled, clamp } from '../../base/numbers';
import {
  FRAME_WIDTH,
  OCCUPANCY_AT,
  PITCH_AT,
  PITCH_STREAMS,
  PRESENT_COUNTS_AT,
  SQUARES_AT,
  VISITS_AT,
} from '../../kernels/assembly/shared/cdm-layout';
import { type Forest, NODE_WIDTH, type States } from './model';

/** HTS's floors: a share of the global variance, and a space weight that one voicing error cannot ruin. */
const VARIANCE_FLOOR_SHARE = 0.01;
const MIN_SPACE_WEIGHT = 0.05;
const [MIN_STAY, MAX_STAY] = [0.05, 0.99];
/** For a dimension that never varies, such as the spectrum of a model of pitch alone. */
const MIN_VARIANCE = 1e-6;

export interface Moments {
  readonly means: Float64Array;
  readonly variances: Float64Array;
}

function countOf(pool: Float64Array, dimension: number): number {
  return pool[dimension < PITCH_AT ? OCCUPANCY_AT : PRESENT_COUNTS_AT + dimension - PITCH_AT];
}

/** The means and variances of a pool. With `prior`, as if `priorFrames` frames of that distribution were in it too. */
export function momentsOf(pool: Float64Array, prior?: Moments, priorFrames = 0): Moments {
  const [means, variances] = [new Float64Array(FRAME_WIDTH), new Float64Array(FRAME_WIDTH)];
  for (let dimension = 0; dimension < FRAME_WIDTH; dimension++) {
    const priorMean = prior ? prior.means[dimension] : 0;
    const priorVariance = prior ? prior.variances[dimension] : 1;
    // Never quite none, so that a stream with no values falls back on the prior.
    const added = Math.max(priorFrames, 1e-9);
    const count = countOf(pool, dimension) + added;
    const mean = (pool[dimension] + added * priorMean) / count;
    const meanSquare = (pool[SQUARES_AT + dimension] + added * (priorVariance + priorMean ** 2)) / count;
    means[dimension] = mean;
    variances[dimension] = Math.max(meanSquare - mean ** 2, MIN_VARIANCE);
  }
  return { means, variances };
}

export function varianceFloors(global: Moments): Float64Array {
  return global.variances.map((variance) => variance * VARIANCE_FLOOR_SHARE);
}

/**
 * Adds to each tied state's pool so many frames' worth of its parent node, which was smoothed in the same way. A small
 * leaf then stays near the wider context that it was split from.
 */
export function smoothDownTrees({ nodes }: Forest, pools: readonly Float64Array[], frames: number): void {
  const nodePools = new Array<Float64Array>(nodes.length / NODE_WIDTH);
  const poolOf = (link: number): Float64Array => (link < 0 ? pools[~link] : nodePools[link]);
  const childrenOf = (node: number): Float64Array[] =>
    [1, 2].map((side) => poolOf(nodes[node * NODE_WIDTH + side]));
  for (let node = nodePools.length - 1; node >= 0; node--) {
    const [yes, no] = childrenOf(node);
    nodePools[node] = addScaled(yes.slice(), no, 1);
  }
  nodePools.forEach((pool, node) => {
    for (const child of childrenOf(node)) addScaled(child, pool, frames / Math.max(1, pool[OCCUPANCY_AT]));
  });
}

/** The M-step: a state for each pool. */
export function estimateStates(pools: readonly Float64Array[], global: Moments, priorFrames: number): States {
  const states = {
    means: new Float32Array(pools.length * FRAME_WIDTH),
    variances: new Float32Array(pools.length * FRAME_WIDTH),
    voicing: new Float32Array(pools.length * PITCH_STREAMS),
    stay: new Float32Array(pools.length),
  };
  const floors = varianceFloors(global);
  pools.forEach((pool, state) => {
    const { means, variances } = momentsOf(pool, global, priorFrames);
    const occupancy = Math.max(pool[OCCUPANCY_AT], 1);
    states.means.set(means, state * FRAME_WIDTH);
    states.variances.set(
      variances.map((variance, dimension) => Math.max(variance, floors[dimension])),
      state * FRAME_WIDTH,
    );
    for (let stream = 0; stream < PITCH_STREAMS; stream++) {
      const share = pool[PRESENT_COUNTS_AT + stream] / occupancy;
      states.voicing[state * PITCH_STREAMS + stream] = clamp(share, MIN_SPACE_WEIGHT, 1 - MIN_SPACE_WEIGHT);
    }
    // A left-to-right state without skips is left exactly once on each visit.
    states.stay[state] = clamp(1 - pool[VISITS_AT] / occupancy, MIN_STAY, MAX_STAY);
  });
  return states;
}
