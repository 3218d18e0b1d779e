// Logistic regression with a Gaussian prior on each weight, fitted by Newton's method.
import { sigmoid } from '../../base/numbers';

export interface Prior {
  readonly mean: number;
  /** 0 holds the weight at its mean. */
  readonly deviation: number;
}

export interface BinaryExamples {
  /** A feature for each prior, for each answer. */
  readonly rows: Float32Array;
  readonly answers: readonly boolean[];
}

const MAX_ROUNDS = 25;
const CONVERGED = 0.02;
/** Newton's method overshoots where the examples are nearly separable. */
const MAX_STEP = 1;

export function logitOf(weights: Float32Array, rows: Float32Array, first: number): number {
  let logit = 0;
  for (let at = 0; at < weights.length; at++) logit += weights[at] * rows[first + at];
  return logit;
}

/** @param errorRate The share of labels that are taken to be flipped, so that a few wrong ones do not blunt the fit. */
export function fitLogistic(
  { rows, answers }: BinaryExamples,
  priors: readonly Prior[],
  errorRate: number,
): Float32Array {
  const weights = Float32Array.from(priors, ({ mean }) => mean);
  const free = [...priors.keys()].filter((at) => priors[at].deviation > 0);
  const inputs = new Float64Array(free.length);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const curvature = free.map(() => new Float64Array(free.length));
    const slope = Float64Array.from(free, (at, row) => {
      curvature[row][row] = priors[at].deviation ** -2;
      return (priors[at].mean - weights[at]) * curvature[row][row];
    });
    for (let example = 0; example < answers.length; example++) {
      const first = example * priors.length;
      const share = sigmoid(logitOf(weights, rows, first));
      const ifTrue = answers[example] ? 1 - errorRate : errorRate;
      const truth = (share * ifTrue) / (share * ifTrue + (1 - share) * (1 - ifTrue) || 1);
      for (let row = 0; row < free.length; row++) {
        const input = (inputs[row] = rows[first + free[row]]);
        slope[row] += (truth - share) * input;
        const weighted = share * (1 - share) * input;
        const line = curvature[row];
        if (Math.abs(weighted) < 1e-4) continue;
        for (let column = 0; column <= row; column++) line[column] += weighted * inputs[column];
      }
    }
    const step = solve(curvature, slope);
    const longest = Math.max(0, ...step.map(Math.abs));
    free.forEach((at, row) => (weights[at] += step[row] * Math.min(1, MAX_STEP / longest)));
    if (longest < CONVERGED) break;
  }
  return weights;
}

/** Solves a positive definite system from its lower triangle, by Cholesky's method. Both arguments are overwritten. */
function solve(lower: Float64Array[], values: Float64Array): Float64Array {
  lower.forEach((line, row) => {
    for (let column = 0; column <= row; column++) {
      for (let at = 0; at < column; at++) line[column] -= line[at] * lower[column][at];
      line[column] =
        column < row ? line[column] / lower[column][column] : Math.sqrt(Math.max(1e-9, line[row]));
    }
    for (let at = 0; at < row; at++) values[row] -= line[at] * values[at];
    values[row] /= line[row];
  });
  for (let row = lower.length - 1; row >= 0; row--) {
    for (let at = row + 1; at < lower.length; at++) values[row] -= lower[at][row] * values[at];
    values[row] /= lower[row][row];
  }
  return values;
}
