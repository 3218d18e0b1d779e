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
/** A step that promises less log-likelihood than this is far within the weights' own uncertainty. */
const CONVERGED = 0.25;
/** Newton's method overshoots where the examples are nearly separable. */
const MAX_STEP = 1;
/** Rivals that are less likely than this add nothing to speak of. */
const NEGLIGIBLE = 1e-3;

/** @param errorRate The share of choices that are taken to be slips, so that a few wrong ones do not blunt the fit. */
export function fitLogit(choices: Choices, priors: readonly Prior[], errorRate: number): number[] {
  const weights = Float64Array.from(priors, ({ mean }) => mean);
  const contrasts = contrastsOf(choices, priors.length);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const curvature = priors.map(() => new Float64Array(priors.length));
    const slope = Float64Array.from(priors, ({ mean, deviation }, at) => {
      curvature[at][at] = deviation ** -2;
      return (mean - weights[at]) * curvature[at][at];
    });
    addDerivatives(contrasts, Math.max(1, choices.candidates - 1), weights, errorRate, slope, curvature);
    const step = solverOf(curvature)(slope.slice());
    const longest = Math.max(MAX_STEP, ...step.map(Math.abs));
    step.forEach((change, at) => (weights[at] += (change * MAX_STEP) / longest));
    if (dot(slope, 0, step) / 2 < CONVERGED) break;
  }
  return [...weights];
}

/** For each choice, each rival's row less the chosen one's. */
function contrastsOf({ rows, candidates, chosen }: Choices, width: number): Float64Array {
  if (candidates === 1)
    return Float64Array.from(rows).map((value, at) => (chosen[Math.floor(at / width)] ? -value : value));
  const contrasts = new Float64Array(chosen.length * (candidates - 1) * width);
  let next = 0;
  for (let row = 0; row < chosen.length * candidates; row++) {
    const own = row - (row % candidates) + chosen[Math.floor(row / candidates)];
    if (row !== own)
      for (let at = 0; at < width; at++) contrasts[next++] = rows[row * width + at] - rows[own * width + at];
  }
  return contrasts;
}

/** Adds the log-likelihood's slope, and the lower triangle of its curvature. */
function addDerivatives(
  contrasts: Float64Array,
  rivals: number,
  weights: Float64Array,
  errorRate: number,
  slope: Float64Array,
  curvature: Float64Array[],
): void {
  const width = weights.length;
  const [shares, expected] = [new Array<number>(rivals + 1).fill(0), new Float64Array(width)];
  for (let first = 0; first < contrasts.length; first += rivals * width) {
    for (let rival = 0; rival < rivals; rival++)
      shares[rival] = dot(contrasts, first + rival * width, weights);
    shares[rivals] = 0;
    const share = softmax(shares)[rivals];
    if (1 - share < NEGLIGIBLE) continue;
    const byChance = errorRate / rivals;
    const right = (1 - errorRate - byChance) * share;
    // A label that is probably wrong teaches little.
    const trust = right / (right + byChance) || Number(errorRate === 0);
    expected.fill(0);
    for (let rival = 0; rival < rivals; rival++) {
      if (shares[rival] < NEGLIGIBLE / rivals) continue;
      const row = first + rival * width;
      for (let at = 0; at < width; at++) expected[at] += shares[rival] * contrasts[row + at];
      addOuterProduct(curvature, contrasts, row, rivals > 1 ? shares[rival] : shares[rival] * share);
    }
    if (rivals > 1) addOuterProduct(curvature, expected, 0, -1);
    for (let at = 0; at < width; at++) slope[at] -= trust * expected[at];
  }
}

function dot(values: Float64Array, first: number, weights: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += weights[at] * values[first + at];
  return total;
}

function addOuterProduct(lower: Float64Array[], values: Float64Array, first: number, factor: number): void {
  for (let row = 0; row < lower.length; row++) {
    const line = lower[row];
    const weighted = factor * values[first + row];
    if (weighted !== 0)
      for (let column = 0; column <= row; column++) line[column] += weighted * values[first + column];
  }
}
