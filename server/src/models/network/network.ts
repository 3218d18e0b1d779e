import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { lazy } from '../../base/collections';
import { clamp } from '../../base/numbers';
import { Random } from '../../base/random';
import code from '../../kernels/generated/network';
import { Kernel } from '../../kernels/load';

/** A classifier of dense features, with one hidden layer. */
export interface Network {
  readonly classCount: number;
  /** What standardises each feature. */
  readonly means: Float32Array;
  readonly deviations: Float32Array;
  /** As kernels/assembly/network.ts lays them out. */
  readonly weights: Float32Array;
}

export interface Examples {
  /** `width` features for each label. NaN marks a missing feature. */
  readonly rows: Float32Array;
  readonly width: number;
  readonly labels: Uint8Array;
  readonly classCount: number;
}

interface NetworkOptions {
  readonly hiddenUnits: number;
  readonly epochs: number;
  /** It falls linearly to 0. */
  readonly rate: number;
  /** The share of hidden units that dropout keeps. */
  readonly keptShare: number;
  /** The most that training disturbs an input, in standard deviations. */
  readonly noise: number;
  /** Weight decay, for each row. */
  readonly decay: number;
  readonly seed: number;
}

const DEFAULTS: NetworkOptions = {
  hiddenUnits: 48,
  epochs: 20,
  rate: 0.01,
  keptShare: 0.8,
  noise: 0.5,
  decay: 1e-3,
  seed: 1,
};
/** An outlier counts as no further out than this many deviations. */
const MAX_DEVIATIONS = 4;

const padded = (count: number): number => 8 * Math.ceil(count / 8);
const inputWidthOf = (network: Network): number => padded(network.means.length + 1);
const unitWidthOf = (network: Network): number => inputWidthOf(network) + padded(network.classCount);

export function trainNetwork(
  examples: Examples,
  options: Partial<NetworkOptions>,
  cancellation: Cancellation,
): Network {
  const { hiddenUnits, epochs, rate, keptShare, noise, decay, seed } = { ...DEFAULTS, ...options };
  const { rows, width, labels, classCount } = examples;
  const random = new Random(seed);
  const inputWidth = padded(width + 1);
  const unitWidth = inputWidth + padded(classCount);
  const initial = Float32Array.from({ length: hiddenUnits * unitWidth }, (_, at) =>
    at % unitWidth < inputWidth + classCount ? random.normal(0, Math.sqrt(0.5 / unitWidth)) : 0,
  );
  const network = { classCount, ...standardisation(examples), weights: initial };

  const { kernel, weights, inputs } = load(network, rows);
  const targets = kernel.copyIn(labels);
  const [order, scratch] = [kernel.copyIn(Int32Array.from(labels.keys())), kernel.reserve(4 * unitWidth)];
  const values = kernel.floats(weights, initial.length);
  for (let epoch = 0; epoch < epochs; epoch++) {
    cancellation.check();
    const epochRate = rate * (1 - epoch / epochs);
    const shrinkage = Math.exp(-epochRate * decay * labels.length);
    for (let at = 0; at < values.length; at++) values[at] *= shrinkage;
    random.shuffle(kernel.ints(order, labels.length));
    kernel.exports.trainEpoch(inputs, targets, order, labels.length, epochRate, keptShare, noise, scratch);
  }
  return { ...network, weights: values.slice() };
}

/** The log probability of each class, for each row of features. */
export function logProbabilities(network: Network, rows: Float32Array): Float32Array {
  const { kernel, inputs } = load(network, rows);
  const { classCount } = network;
  const rowCount = rows.length / network.means.length;
  const output = kernel.reserve(4 * padded(classCount));
  const [result, outputs] = [new Float32Array(rowCount * classCount), kernel.floats(output, classCount)];
  for (let row = 0; row < rowCount; row++) {
    kernel.exports.forward(inputs + 4 * row * inputWidthOf(network), 1, output);
    result.set(outputs, row * classCount);
  }
  return result;
}

/** One for all networks: each new memory of a training set's size would cost a collection of the whole heap. */
const sharedKernel = lazy(() => new Kernel(code));

/** Gives the addresses of the weights and of the standardised rows. */
function load(network: Network, rows: Float32Array): { kernel: Kernel; weights: number; inputs: number } {
  const kernel = sharedKernel();
  kernel.release();
  const { weights, classCount } = network;
  const hiddenUnits = weights.length / unitWidthOf(network);
  const [address, scratch] = [kernel.copyIn(weights), kernel.reserve(8 * (hiddenUnits + 4))];
  kernel.exports.setShape(
    address,
    hiddenUnits,
    inputWidthOf(network),
    padded(classCount),
    classCount,
    scratch,
  );
  const inputCount = (rows.length / network.means.length) * inputWidthOf(network);
  const inputs = kernel.reserve(4 * inputCount);
  standardise(network, rows, kernel.floats(inputs, inputCount));
  return { kernel, weights: address, inputs };
}

export function standardisation({ rows, width }: Examples): Pick<Network, 'means' | 'deviations'> {
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(width));
  for (let first = 0; first < rows.length; first += width) {
    for (let feature = 0; feature < width; feature++) {
      const value = rows[first + feature];
      if (Number.isNaN(value)) continue;
      counts[feature]++;
      sums[feature] += value;
      squares[feature] += value * value;
    }
  }
  const means = Float32Array.from(sums, (total, feature) => total / Math.max(1, counts[feature]));
  const deviations = Float32Array.from(squares, (total, feature) => {
    const variance = total / Math.max(1, counts[feature]) - means[feature] ** 2;
    // Nothing was learnt about a feature that never varied, so it must stay at 0 when it does.
    return variance > 1e-6 ? Math.sqrt(variance) : 1e9;
  });
  return { means, deviations };
}

/** Each row becomes a constant 1 and its features in standard deviations; a missing feature is at its mean. */
function standardise(network: Network, rows: Float32Array, inputs: Float32Array): void {
  const { means, deviations } = network;
  const [width, inputWidth] = [means.length, inputWidthOf(network)];
  for (let row = 0; row * width < rows.length; row++) {
    inputs[row * inputWidth] = 1;
    for (let feature = 0; feature < width; feature++) {
      const value = (rows[row * width + feature] - means[feature]) / deviations[feature];
      inputs[row * inputWidth + 1 + feature] = clamp(value || 0, -MAX_DEVIATIONS, MAX_DEVIATIONS);
    }
  }
}

export const finiteFloats = v.pipe(
  v.instance(Float32Array),
  v.check((values) => values.every(Number.isFinite), 'A weight is not a number'),
);

/** For a network of so many features and classes. */
export function networkSchema(width: number, classCount: number): v.GenericSchema<unknown, Network> {
  const perFeature = v.pipe(
    finiteFloats,
    v.check((values) => values.length === width, 'The network has other features'),
  );
  return v.pipe(
    v.object({
      classCount: v.literal(classCount),
      means: perFeature,
      deviations: perFeature,
      weights: finiteFloats,
    }),
    v.check((network) => network.weights.length % unitWidthOf(network) === 0, 'The network is damaged'),
  );
}
