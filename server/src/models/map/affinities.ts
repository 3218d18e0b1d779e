import type { Cancellation } from '../../base/cancel';
import distancesKernel from '../../kernels/generated/distances';
import { Kernel } from '../../kernels/load';

/** Row `i` holds point i's `perPoint` nearest points, and the probability that it picks each as its neighbour. */
export interface Affinities {
  readonly perPoint: number;
  readonly neighbours: Int32Array;
  readonly probabilities: Float64Array;
}

interface Exports {
  distancesFrom(rows: number, count: number, width: number, own: number, distances: number): void;
}

const FLOATS_PER_STEP = 8;
const BISECTION_STEPS = 60;
const ENTROPY_TOLERANCE = 1e-5;

/** The sparse input similarities of Barnes-Hut t-SNE (van der Maaten 2014, section 4.1). Needs two points. */
export function findAffinities(
  vectors: readonly Float32Array[],
  perplexity: number,
  cancellation: Cancellation,
): Affinities {
  const perPoint = Math.min(vectors.length - 1, Math.ceil(3 * perplexity));
  const neighbours = new Int32Array(vectors.length * perPoint);
  const probabilities = new Float64Array(vectors.length * perPoint);
  const distancesFrom = measurer(vectors);
  for (let point = 0; point < vectors.length; point++) {
    cancellation.check();
    const [from, to] = [point * perPoint, (point + 1) * perPoint];
    const distances = findNearest(distancesFrom(point), point, neighbours.subarray(from, to));
    fitGaussian(distances, perplexity, probabilities.subarray(from, to));
  }
  return { perPoint, neighbours, probabilities };
}

/** Gives a function from a point to its squared distance to every point. Each answer overwrites the last. */
function measurer(vectors: readonly Float32Array[]): (point: number) => Float32Array {
  const kernel = new Kernel<Exports>(distancesKernel);
  const width = Math.ceil(vectors[0].length / FLOATS_PER_STEP) * FLOATS_PER_STEP;
  const [rows, distances] = [width, 1].map((floats) => kernel.reserve(4 * floats * vectors.length));
  vectors.forEach((vector, row) => kernel.floats(rows + 4 * width * row, width).set(vector));
  return (point) => {
    kernel.exports.distancesFrom(rows, vectors.length, width, point, distances);
    return kernel.floats(distances, vectors.length);
  };
}

/** Fills `nearest`, nearest first, and gives the squared distances. */
function findNearest(all: Float32Array, point: number, nearest: Int32Array): Float64Array {
  const distances = new Float64Array(nearest.length).fill(Infinity);
  const last = nearest.length - 1;
  // Starting after the point itself spreads ties, as among equal contours, over all the points.
  for (let step = 1; step < all.length; step++) {
    const other = point + step < all.length ? point + step : point + step - all.length;
    const distance = all[other];
    if (distance >= distances[last]) continue;
    let rank = last;
    for (; rank > 0 && distances[rank - 1] > distance; rank--) {
      distances[rank] = distances[rank - 1];
      nearest[rank] = nearest[rank - 1];
    }
    distances[rank] = distance;
    nearest[rank] = other;
  }
  return distances;
}

/** Bisects on the Gaussian's precision until `probabilities` have the perplexity. */
function fitGaussian(distances: Float64Array, perplexity: number, probabilities: Float64Array): void {
  let [low, high, precision, total] = [0, Infinity, 1, 1];
  for (let step = 0; step < BISECTION_STEPS; step++) {
    let energy = 0;
    total = 0;
    for (let i = 0; i < distances.length; i++) {
      const excess = precision * (distances[i] - distances[0]);
      probabilities[i] = Math.exp(-excess);
      total += probabilities[i];
      energy += excess * probabilities[i];
    }
    const surplusEntropy = Math.log(total) + energy / total - Math.log(perplexity);
    if (Math.abs(surplusEntropy) < ENTROPY_TOLERANCE) break;
    if (surplusEntropy > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  for (let i = 0; i < probabilities.length; i++) probabilities[i] /= total;
}
