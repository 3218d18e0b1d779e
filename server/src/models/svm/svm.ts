import type { Cancellation } from '../../base/cancel';
import { deviation, mean, sum } from '../../base/numbers';
import { Random } from '../../base/random';
import code from '../../kernels/generated/svm';
import { Kernel } from '../../kernels/load';

/** Rows of one length. NaN marks a missing feature, which counts as the mean. */
type Rows = readonly ArrayLike<number>[];

/** The kernel matrix is approximated from at most this many rows, which makes training linear in their number. */
const MAX_LANDMARKS = 127;
/** A row that the landmarks so far explain this well adds nothing but rounding error. */
const LEAST_NOVELTY = 1e-3;
const COST = 1;
/** LIBLINEAR's default. */
const TOLERANCE = 0.1;
const MAX_EPOCHS = 60;

type Routines = Record<'project' | 'margin' | 'trainEpoch', (...addressesAndCounts: number[]) => number>;

const padded = (count: number): number => 4 * Math.ceil(count / 4);

/**
 * Trains a support-vector machine and gives the margin of each tested row, positive for the class `true`.
 * The settings are those of scikit-learn's `SVC(class_weight="balanced")` on standardised features: an RBF kernel
 * with gamma = 1 / features, and C = 1. The kernel is Nyström's approximation, and the bias is a constant feature.
 */
export function svmMargins(
  training: Rows,
  labels: readonly boolean[],
  tested: Rows,
  cancellation: Cancellation,
): number[] {
  const kernel = new Kernel<Routines>(code);
  const random = new Random(1);
  const count = training.length;
  const order = random.shuffle(Int32Array.from(training.keys()));
  const { address, rowBytes } = featureSpace(kernel, training, tested, order);

  const positives = sum(labels.map(Number));
  const costs = Float32Array.from(
    labels,
    (label) => (COST * count) / (2 * (label ? positives : positives - count)),
  );
  const [bounds, visits] = [kernel.copyIn(costs), kernel.copyIn(order)];
  const [alphas, weights] = [kernel.reserve(4 * count), kernel.reserve(rowBytes)];
  for (let epoch = 0; epoch < MAX_EPOCHS; epoch++) {
    cancellation.check();
    random.shuffle(kernel.ints(visits, count));
    if (kernel.exports.trainEpoch(weights, address, rowBytes, bounds, alphas, visits, count) < TOLERANCE)
      break;
  }
  return tested.map((_, row) => kernel.exports.margin(weights, address + (count + row) * rowBytes, rowBytes));
}

/** The training rows and then the tested ones, as vectors whose dot products approximate the kernel, plus 1. */
function featureSpace(
  kernel: Kernel<Routines>,
  training: Rows,
  tested: Rows,
  candidates: Int32Array,
): { address: number; rowBytes: number } {
  const width = training[0].length;
  const [inputBytes, factorBytes] = [4 * padded(width), 4 * padded(MAX_LANDMARKS)];
  const inputs = kernel.copyIn(standardised(training, tested));
  const landmarks = kernel.reserve(MAX_LANDMARKS * inputBytes);
  const factors = kernel.reserve(MAX_LANDMARKS * factorBytes);
  let rank = 0;
  const project = (row: number, output: number): number =>
    kernel.exports.project(
      inputs + row * inputBytes,
      inputBytes,
      landmarks,
      factors,
      factorBytes,
      rank,
      1 / width,
      output,
    );

  for (const row of candidates) {
    const novelty = project(row, factors + rank * factorBytes);
    if (novelty < LEAST_NOVELTY) continue;
    kernel.floats(factors + rank * factorBytes, MAX_LANDMARKS)[rank] = Math.sqrt(novelty);
    kernel
      .bytes(landmarks + rank * inputBytes, inputBytes)
      .set(kernel.bytes(inputs + row * inputBytes, inputBytes));
    if (++rank === MAX_LANDMARKS) break;
  }

  const [rowCount, rowWidth] = [training.length + tested.length, padded(rank + 1)];
  const address = kernel.reserve(4 * rowCount * rowWidth + factorBytes);
  const values = kernel.floats(address, rowCount * rowWidth);
  for (let row = 0; row < rowCount; row++) {
    project(row, address + 4 * row * rowWidth);
    values[row * rowWidth + rank] = 1;
  }
  return { address, rowBytes: 4 * rowWidth };
}

function standardised(training: Rows, tested: Rows): Float32Array {
  const [all, width] = [[...training, ...tested], training[0].length];
  const inputs = new Float32Array(all.length * padded(width));
  for (let feature = 0; feature < width; feature++) {
    const known = training.map((row) => row[feature]).filter((value) => !Number.isNaN(value));
    const [centre, spread] = [mean(known), deviation(known)];
    if (!(spread > 1e-9)) continue;
    all.forEach(
      (row, index) => (inputs[index * padded(width) + feature] = (row[feature] - centre) / spread || 0),
    );
  }
  return inputs;
}
