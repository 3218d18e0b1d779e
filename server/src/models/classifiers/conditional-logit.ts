// McFadden's conditional logit: a candidate's score is a weighted sum of its features, and the softmax of the scores
// is the probability of each. Each weight has a Gaussian prior, and they are fitted by Newton's method.
import { lazy } from '../../base/collections';
import { addScaled, sum } from '../../base/numbers';
import code from '../../kernels/generated/logit';
import { Kernel } from '../../kernels/load';
import { solve } from './cholesky';

export interface Prior {
  readonly mean: number;
  readonly deviation: number;
}

export interface Choices {
  /** For each choice, a row for each candidate, with a feature for each prior. NaN counts as 0. */
  readonly rows: Float32Array;
  /** With one, the other choice is "no", whose score is 0: logistic regression. Then 0 is "no" and 1 is "yes". */
  readonly candidates: number;
  readonly chosen: readonly number[];
}

const MAX_ROUNDS = 25;
/** A step that promises less log-likelihood than this is far within the weights' own uncertainty. */
const CONVERGED = 0.25;
/** Newton's method overshoots where the examples are nearly separable. */
const MAX_STEP = 1;
/** The kernel sums in floats, which hold no more choices than this exactly enough. */
const CHOICES_AT_ONCE = 256;

const sharedKernel = lazy(() => new Kernel(code));

/** @param errorRate The share of choices that are taken to be slips, so that a few wrong ones do not blunt the fit. */
export function fitLogit(
  { rows, candidates, chosen }: Choices,
  priors: readonly Prior[],
  errorRate: number,
): number[] {
  const [kernel, width] = [sharedKernel(), priors.length];
  const padded = 4 * Math.ceil(width / 4);
  kernel.release();
  const [rowsAt, scratch] = [kernel.copyIn(rows), kernel.reserve(4 * (3 * padded + candidates + 1))];
  const [chosenAt, weightsAt] = [kernel.copyIn(new Int32Array(chosen)), kernel.reserve(4 * padded)];
  const sumsAt = kernel.reserve(4 * (width + 1) * padded);
  const [weights, sums] = [kernel.floats(weightsAt, width), kernel.floats(sumsAt, (width + 1) * padded)];
  kernel.exports.setShape(width, candidates, scratch);
  kernel.exports.zeroUnknown(rowsAt, rows.length);
  weights.set(priors.map(({ mean }) => mean));

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const totals = new Float64Array(sums.length);
    for (let first = 0; first < chosen.length; first += CHOICES_AT_ONCE) {
      const count = Math.min(CHOICES_AT_ONCE, chosen.length - first);
      sums.fill(0);
      kernel.exports.addDerivatives(
        rowsAt + 4 * first * candidates * width,
        chosenAt + 4 * first,
        count,
        weightsAt,
        errorRate,
        sumsAt,
      );
      addScaled(totals, sums);
    }
    const [slope, curvature] = [totals.subarray(0, width), new Float64Array(width * width)];
    priors.forEach(({ mean, deviation }, at) => {
      slope[at] += (mean - weights[at]) / deviation ** 2;
      curvature.set(totals.subarray((at + 1) * padded, (at + 1) * padded + width), at * width);
      curvature[at * width + at] += deviation ** -2;
    });
    const step = solve(curvature, slope);
    const longest = Math.max(MAX_STEP, ...step.map(Math.abs));
    step.forEach((change, at) => (weights[at] += (change * MAX_STEP) / longest));
    if (sum(slope.map((value, at) => value * step[at])) / 2 < CONVERGED) break;
  }
  return [...weights];
}
