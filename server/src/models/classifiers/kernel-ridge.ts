// Kernel ridge regression on class indicators, with a Gaussian kernel at a few landmarks (Nyström's method). Its sums
// add up over groups of examples, so a model that leaves one group out costs no further pass over the examples.
import * as v from 'valibot';
import { lazy } from '../../base/collections';
import { clamp, sum } from '../../base/numbers';
import code from '../../kernels/generated/distances';
import { Kernel } from '../../kernels/load';
import { type Examples, finiteFloats, standardisation } from '../network/network';
import { solverOf } from './cholesky';

export interface KernelRidge {
  readonly means: Float32Array;
  readonly deviations: Float32Array;
  /** How much each standardised feature counts in a distance. */
  readonly weights: Float32Array;
  /** Examples, as `embed` gives them. */
  readonly landmarks: Float32Array;
  /** For each group left out, and last for none: for each class its share, then a coefficient for each landmark. */
  readonly coefficients: readonly Float32Array[];
}

export const kernelRidgeSchema = v.object({
  means: finiteFloats,
  deviations: finiteFloats,
  weights: finiteFloats,
  landmarks: finiteFloats,
  coefficients: v.pipe(v.array(finiteFloats), v.nonEmpty()),
});

/** Where examples are few, nearly each is needed as a landmark, and there is time for it. */
const LANDMARKS = { usual: 160, withFewExamples: 320, few: 500 };
const RIDGE = 1;
/** Two unrelated examples are alike by about e to the minus this. */
const SHARPNESS = 1.5;
/** A feature's weight is this power of the share of its variance that the classes explain. */
const RELEVANCE = { power: 0.25, floor: 0.01 };
const MAX_DEVIATIONS = 3;

type Routines = Record<'distancesFrom' | 'addOuterProducts', (...addressesAndCounts: number[]) => void>;
const sharedKernel = lazy(() => new Kernel<Routines>(code));
const padded = (count: number): number => 8 * Math.ceil(count / 8);

/**
 * @param emphases How much each feature counts before the labels are seen.
 * @param groups Each example's, from 0 to `groupCount` - 1.
 * @returns With the model, each example's scores by the model that left its group out.
 */
export function fitKernelRidge(
  examples: Examples,
  emphases: readonly number[],
  groups: readonly number[],
  groupCount: number,
): { model: KernelRidge; scores: Float32Array } {
  const { rows, width, labels, classCount } = examples;
  const scale = standardisation(examples);
  const weights = relevanceOf(
    embed({ ...scale, weights: new Float32Array(width).fill(1) }, rows),
    examples,
    emphases,
  );
  const points = embed({ ...scale, weights }, rows);
  const [count, stride] = [
    Math.min(labels.length < LANDMARKS.few ? LANDMARKS.withFewExamples : LANDMARKS.usual, labels.length),
    padded(width),
  ];
  const landmarks = new Float32Array(count * stride);
  for (let landmark = 0; landmark < count; landmark++) {
    const first = Math.floor(((landmark + 0.5) * labels.length) / count) * stride;
    landmarks.set(points.subarray(first, first + stride), landmark * stride);
  }
  const likeness = likenessOf(points, landmarks, stride);
  const sums = Array.from({ length: groupCount }, (_, group) =>
    sumsOf(
      likeness,
      count,
      labels,
      classCount,
      [...labels.keys()].filter((row) => groups[row] === group),
    ),
  );
  const total = new Float64Array(sums[0].length);
  for (const own of sums) for (let at = 0; at < total.length; at++) total[at] += own[at];
  likenessOf(landmarks, landmarks, stride).forEach((value, at) => (total[at] += RIDGE * value));

  const coefficients = [...sums, new Float64Array(total.length)].map((leftOut) => {
    for (let at = 0; at < total.length; at++) leftOut[at] = total[at] - leftOut[at];
    return coefficientsOf(leftOut, count, classCount);
  });
  const model = { ...scale, weights, landmarks, coefficients };
  return { model, scores: weigh(model, likeness, groups) };
}

/**
 * For each row, an estimate of each class's probability, which may stray outside 0 to 1: by the model that left the
 * row's group out, and by the whole one. A group of -1 is none.
 */
export function kernelScores(
  model: KernelRidge,
  rows: Float32Array,
  groups: readonly number[],
): Record<'heldOut' | 'whole', Float32Array> {
  const likeness = likenessOf(embed(model, rows), model.landmarks, padded(model.means.length));
  return {
    heldOut: weigh(model, likeness, groups),
    whole: weigh(
      model,
      likeness,
      groups.map(() => -1),
    ),
  };
}

function weigh(
  { coefficients, landmarks, means }: KernelRidge,
  likeness: Float32Array,
  groups: readonly number[],
): Float32Array {
  const count = landmarks.length / padded(means.length);
  const classCount = coefficients[0].length / (count + 1);
  const scores = new Float32Array(groups.length * classCount);
  groups.forEach((group, row) => {
    const own = coefficients.at(group) as Float32Array;
    for (let label = 0, at = 0; label < classCount; label++) {
      let score = own[at++];
      for (let from = row * count, to = from + count; from < to; from++) score += own[at++] * likeness[from];
      scores[row * classCount + label] = score;
    }
  });
  return scores;
}

/** Rows of weighted standard scores, padded for the kernel. A missing feature is at its mean. */
function embed(
  { means, deviations, weights }: Omit<KernelRidge, 'landmarks' | 'coefficients'>,
  rows: Float32Array,
): Float32Array {
  const [width, stride] = [means.length, padded(means.length)];
  const points = new Float32Array((rows.length / width) * stride);
  for (let row = 0; row * width < rows.length; row++) {
    for (let feature = 0; feature < width; feature++) {
      const value = (rows[row * width + feature] - means[feature]) / deviations[feature];
      points[row * stride + feature] = weights[feature] * clamp(value || 0, -MAX_DEVIATIONS, MAX_DEVIATIONS);
    }
  }
  return points;
}

/** Scaled so that the squared distance of two unrelated examples is about SHARPNESS. */
function relevanceOf(
  standard: Float32Array,
  { width, labels, classCount }: Examples,
  emphases: readonly number[],
): Float32Array {
  const stride = padded(width);
  const counts = new Float64Array(classCount);
  const [totals, squares] = [new Float64Array(classCount * width), new Float64Array(width)];
  labels.forEach((label, row) => {
    counts[label]++;
    for (let feature = 0; feature < width; feature++) {
      const value = standard[row * stride + feature];
      totals[label * width + feature] += value;
      squares[feature] += value * value;
    }
  });
  const weights = Float32Array.from(squares, (_, feature) => {
    const explained = sum(counts.map((count, label) => totals[label * width + feature] ** 2 / count || 0));
    return emphases[feature] * (explained / labels.length + RELEVANCE.floor) ** RELEVANCE.power;
  });
  const spread = (2 * sum(squares.map((total, feature) => total * weights[feature] ** 2))) / labels.length;
  return weights.map((weight) => weight * Math.sqrt(SHARPNESS / (spread || 1)));
}

/** For each point, its kernel with each landmark. */
function likenessOf(points: Float32Array, landmarks: Float32Array, stride: number): Float32Array {
  const kernel = sharedKernel();
  kernel.release();
  const [count, pointCount] = [landmarks.length / stride, points.length / stride];
  const first = kernel.copyIn(landmarks);
  kernel.copyIn(points);
  const output = kernel.reserve(4 * count * pointCount);
  for (let point = 0; point < pointCount; point++)
    kernel.exports.distancesFrom(first, count, stride, count + point, output + 4 * count * point);
  const likeness = kernel.floats(output, count * pointCount).slice();
  for (let at = 0; at < likeness.length; at++) likeness[at] = Math.exp(-likeness[at]);
  return likeness;
}

/** Over some rows: the products of their kernels, then for each class its size and the sum of its kernels. */
function sumsOf(
  likeness: Float32Array,
  count: number,
  labels: Uint8Array,
  classCount: number,
  rows: readonly number[],
): Float64Array {
  const kernel = sharedKernel();
  kernel.release();
  const length = count * count + classCount * (count + 1);
  const [address, block] = [kernel.reserve(8 * length), kernel.reserve(8 * count * (rows.length + 4))];
  const [sums, values] = [kernel.doubles(address, length), kernel.doubles(block, count * rows.length)];
  rows.forEach((row, place) => {
    let at = count * count + labels[row] * (count + 1);
    sums[at++]++;
    for (let landmark = 0; landmark < count; landmark++)
      sums[at++] += values[place * count + landmark] = likeness[row * count + landmark];
  });
  kernel.exports.addOuterProducts(block, rows.length, count, address);
  return sums.slice();
}

function coefficientsOf(sums: Float64Array, count: number, classCount: number): Float32Array {
  const solve = solverOf(
    Array.from({ length: count }, (_, row) => {
      // Two landmarks may be the same example.
      sums[row * count + row] += 1e-3;
      return sums.subarray(row * count, (row + 1) * count);
    }),
  );
  const ofClass = Array.from({ length: classCount }, (_, label) =>
    sums.subarray(count * count + label * (count + 1)).subarray(0, count + 1),
  );
  const all = new Float64Array(count + 1);
  for (const own of ofClass) for (let at = 0; at <= count; at++) all[at] += own[at];
  const coefficients = new Float32Array(classCount * (count + 1));
  ofClass.forEach((own, label) => {
    const share = own[0] / all[0] || 0;
    for (let at = 1; at <= count; at++) own[at] -= share * all[at];
    coefficients[label * (count + 1)] = share;
    coefficients.set(solve(own.subarray(1)), label * (count + 1) + 1);
  });
  return coefficients;
}
