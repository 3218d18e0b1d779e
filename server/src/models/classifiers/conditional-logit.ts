// McFadden's conditional logit: a candidate's score is a weighted sum of its features, and the softmax of the scores
// is the probability of each. Each weight has a Gaussian prior, and they are fitted by Newton's method.
import { softmax } from '../../base/numbers';
import { solverOf } from './cholesky';

export interface Prior {
  readonly mean: number;
  readonly deviation: number;
}

export interface Choices {
  /** For each choice, a row for each candidate, with a feature for each prior. */
  readonly rows: Float32Array;
  /** With one, the other choice is "no", whose score is 0: logistic regression. Then 0 is "no" and 1 is "yes". */
  readonly candidates: number;
  readonly chosen: readonly number[];
}

const MAX_ROUNDS = 25;
const CONVERGED = 0.02;
/** Newton's method overshoots where the examples are nearly separable. */
const MAX_STEP = 1;
/** An outcome that is less likely than this adds no curvature to speak of. */
const NEGLIGIBLE = 2e-4;

/** @param errorRate The share of choices that are taken to be slips, so that a few wrong ones do not blunt the fit. */
export function fitLogit(
  { rows, candidates, chosen }: Choices,
  priors: readonly Prior[],
  errorRate: number,
): number[] {
  const width = priors.length;
  const weights = priors.map(({ mean }) => mean);
  const outcomeCount = Math.max(2, candidates);
  const firstRow = outcomeCount - candidates;
  const shares = new Array<number>(outcomeCount).fill(0);
  const [expected, offset] = [new Float64Array(width), new Float64Array(width)];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const curvature = priors.map(() => new Float64Array(width));
    const slope = Float64Array.from(priors, ({ mean, deviation }, at) => {
      curvature[at][at] = deviation ** -2;
      return (mean - weights[at]) * curvature[at][at];
    });
    chosen.forEach((given, choice) => {
      const rowOf = (outcome: number): number => (choice * candidates + outcome - firstRow) * width;
      shares.fill(0);
      for (let outcome = firstRow; outcome < outcomeCount; outcome++) {
        for (let at = 0, row = rowOf(outcome); at < width; at++)
          shares[outcome] += weights[at] * rows[row + at];
      }
      softmax(shares);
      const byChance = errorRate / (outcomeCount - 1);
      const right = (1 - errorRate - byChance) * shares[given];
      // A label that is probably wrong teaches little.
      const trust = right / (right + byChance) || Number(errorRate === 0);
      expected.fill(0);
      for (let outcome = firstRow; outcome < outcomeCount; outcome++) {
        const error = trust * (Number(outcome === given) - shares[outcome]);
        for (let at = 0, row = rowOf(outcome); at < width; at++) {
          slope[at] += error * rows[row + at];
          expected[at] += shares[outcome] * rows[row + at];
        }
      }
      for (let outcome = firstRow; outcome < outcomeCount; outcome++) {
        if (shares[outcome] * (1 - shares[outcome]) < NEGLIGIBLE) continue;
        for (let at = 0, row = rowOf(outcome); at < width; at++) offset[at] = rows[row + at] - expected[at];
        // The unwritten row of "no" lies on the same line, so a factor covers it.
        addOuterProduct(curvature, offset, shares[outcome] / (firstRow > 0 ? shares[0] : 1));
      }
    });
    const step = solverOf(curvature)(slope);
    const longest = Math.max(0, ...step.map(Math.abs));
    step.forEach((change, at) => (weights[at] += change * Math.min(1, MAX_STEP / longest)));
    if (longest < CONVERGED) break;
  }
  return weights;
}

function addOuterProduct(lower: Float64Array[], values: Float64Array, factor: number): void {
  for (let row = 0; row < values.length; row++) {
    const [line, weighted] = [lower[row], factor * values[row]];
    for (let column = 0; column <= row; column++) line[column] += weighted * values[column];
  }
}
