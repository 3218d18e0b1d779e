// Kernel ridge regression on class indicators, with a Gaussian kernel at a few landmarks (Nyström's method). Its sums
// add up over groups of examples, so a model that leaves one group out costs no further pass over the examples.
import * as v from 'valibot';
import { groupBy, lazy } from '../../base/collections';
import { addScaled, clamp, sum } from '../../base/numbers';
import code from '../../kernels/generated/ridge';
import { Kernel } from '../../kernels/load';
import { type Examples, finiteFloats, standardisation } from '../network/network';
import { solve } from './cholesky';

export interface KernelRidge {
  readonly means: Float32Array;
  readonly deviations: Float32Array;
  /** How much each standardised feature counts in a distance. */
  readonly weights: Float32Array;
  /** Examples, in weighted standard scores. */
  readonly landmarks: Float32Array;
  /** For each group left out, and last for none: for each class its share, then a coefficient for each landmark. */
  readonly coefficients: readonly Float32Array[];
}

export const kernelRidgeSchema = v.pipe(
  v.object({
    means: finiteFloats,
    deviations: finiteFloats,
    weights: finiteFloats,
    landmarks: finiteFloats,
    coefficients: v.pipe(v.array(finiteFloats), v.nonEmpty()),
  }),
  v.check((model) => {
    const [count, [{ length }]] = [landmarkCountOf(model), model.coefficients];
    return (
      Number.isInteger(count) &&
      model.coefficients.every((own) => own.length === length && length % (count + 1) === 0)
    );
  }, 'The coefficients do not match the landmarks'),
);

/** Where examples are few, nearly each is needed as a landmark, and there is time for it. */
const LANDMARKS = { usual: 160, withFewExamples: 320, few: 500 };
const RIDGE = 1;
/** Two unrelated examples are alike by about e to the minus this. */
const SHARPNESS = 1.5;
/** A feature's weight is this power of the share of its variance that the classes explain. */
const RELEVANCE = { power: 0.4, floor: 0.01 };
const MAX_DEVIATIONS = 3;

const sharedKernel = lazy(() => new Kernel(code));
const landmarkCountOf = ({ landmarks, means }: KernelRidge): number =>
  landmarks.length / padded(means.length);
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
  mostLandmarks = examples.labels.length < LANDMARKS.few ? LANDMARKS.withFewExamples : LANDMARKS.usual,
): { model: KernelRidge; scores: Float32Array } {
  const { rows, width, labels, classCount } = examples;
  const scale = standardisation(examples);
  const [count, stride] = [Math.min(mostLandmarks, labels.length), padded(width)];
  const points = standardised(scale, rows);
  const weights = relevanceOf(points, examples, emphases);
  weighted(points, weights);
  const landmarks = new Float32Array(count * stride);
  for (let landmark = 0; landmark < count; landmark++) {
    const first = Math.floor(((landmark + 0.5) * labels.length) / count) * stride;
    landmarks.set(points.subarray(first, first + stride), landmark * stride);
  }
  const likeness = likenessOf(points, landmarks, stride);
  const members = groupBy(labels.keys(), (row) => groups[row]);
  const sums = Array.from({ length: groupCount }, (_, group) =>
    sumsOf(likeness, count, examples, members.get(group) ?? []),
  );
  const total = new Float64Array(sums[0].length);
  for (const own of sums) addScaled(total, own);
  addScaled(total.subarray(0, count * count), likenessOf(landmarks, landmarks, stride), RIDGE);
  const coefficients = [...sums.map((leftOut) => addScaled(total.slice(), leftOut, -1)), total].map((own) =>
    coefficientsOf(own, count, classCount),
  );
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
  const likeness = likenessOf(
    weighted(standardised(model, rows), model.weights),
    model.landmarks,
    padded(model.means.length),
  );
  return {
    heldOut: weigh(model, likeness, groups),
    whole: weigh(
      model,
      likeness,
      groups.map(() => -1),
    ),
  };
}

function weigh(model: KernelRidge, likeness: Float32Array, groups: readonly number[]): Float32Array {
  const [kernel, count, { coefficients }] = [sharedKernel(), landmarkCountOf(model), model];
  const classCount = coefficients[0].length / (count + 1);
  kernel.release();
  const [rows, scores] = [kernel.copyIn(likeness), kernel.reserve(4 * groups.length * classCount)];
  const addresses: number[] = [];
  groups.forEach((group, row) => {
    const chosen = group >= 0 && group < coefficients.length ? group : coefficients.length - 1;
    const own = (addresses[chosen] ??= kernel.copyIn(coefficients[chosen]));
    kernel.exports.weigh(rows + 4 * count * row, count, own, classCount, scores + 4 * classCount * row);
  });
  return kernel.floats(scores, groups.length * classCount).slice();
}

/** Rows of standard scores, padded for the kernel. A missing feature is at its mean. */
function standardised(
  { means, deviations }: Pick<KernelRidge, 'means' | 'deviations'>,
  rows: Float32Array,
): Float32Array {
  const [width, stride] = [means.length, padded(means.length)];
  const points = new Float32Array((rows.length / width) * stride);
  for (let row = 0; row * width < rows.length; row++) {
    for (let feature = 0; feature < width; feature++) {
      const value = (rows[row * width + feature] - means[feature]) / deviations[feature];
      points[row * stride + feature] = clamp(value || 0, -MAX_DEVIATIONS, MAX_DEVIATIONS);
    }
  }
  return points;
}

/** In place. */
function weighted(points: Float32Array, weights: Float32Array): Float32Array {
  for (let first = 0, stride = padded(weights.length); first < points.length; first += stride)
    for (let feature = 0; feature < weights.length; feature++) points[first + feature] *= weights[feature];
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
  const [from, to] = [kernel.copyIn(points), kernel.copyIn(landmarks)];
  const output = kernel.reserve(4 * (count * pointCount + 3 * stride));
  kernel.exports.likeness(from, pointCount, to, count, stride, output);
  return kernel.floats(output, count * pointCount).slice();
}

/** Over some rows: the products of their kernels, then for each class its size and the sum of its kernels. */
function sumsOf(
  likeness: Float32Array,
  count: number,
  { labels, classCount }: Examples,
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
  // Two landmarks may be the same example.
  for (let row = 0; row < count; row++) sums[row * count + row] += 1e-3;
  const [ofClasses, all] = [sums.subarray(count * count), new Float64Array(count + 1)];
  ofClasses.forEach((value, at) => (all[at % (count + 1)] += value));
  const [coefficients, centred] = [new Float32Array(ofClasses.length), new Float64Array(classCount * count)];
  for (let label = 0, first = 0; label < classCount; label++, first += count + 1) {
    const share = (coefficients[first] = ofClasses[first] / all[0] || 0);
    for (let at = 1; at <= count; at++)
      centred[label * count + at - 1] = ofClasses[first + at] - share * all[at];
  }
  const solved = solve(sums.subarray(0, count * count), centred);
  for (let label = 0; label < classCount; label++)
    coefficients.set(solved.subarray(label * count, (label + 1) * count), label * (count + 1) + 1);
  return coefficients;
}
