// A linear encoder that is learned without labels: it keeps the directions in which contours differ from each other
// most, relative to how much they change between two ways of saying one of them (oriented principal components).
import { clamp } from '../../base/numbers';

export const ENCODED_BYTES = 16;
/** The length of an encoded vector. Few of its 16 values would pass the 63 that a search allows. */
export const ENCODED_SCALE = 80;
/** This multiple of the changes' mean variance is added in every direction, so that none counts without bound. */
const SHRINKAGE = 1;

export interface Encoder {
  readonly means: Float32Array;
  /** `ENCODED_BYTES` rows, each as wide as `means`. */
  readonly weights: Float32Array;
}

/** Both inputs are rows of `width` values. */
export async function trainEncoder(rows: Int8Array, changes: Int8Array, width: number): Promise<Encoder> {
  const { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } = await import('ml-matrix');
  const means = new Float32Array(width);
  rows.forEach((value, at) => (means[at % width] += (value * width) / rows.length));
  const between = new Matrix(scatterOf(rows, means));
  const within = new Matrix(scatterOf(changes, new Float32Array(width)));
  within.add(Matrix.eye(width, width, (SHRINKAGE * within.trace()) / width || 1));

  const whitening = inverse(new CholeskyDecomposition(within).lowerTriangularMatrix);
  const whitened = whitening.mmul(between).mmul(whitening.transpose());
  // Eigenvalues come in rising order.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  const weights = eigenvectorMatrix.transpose().mmul(whitening).to1DArray();
  return { means, weights: Float32Array.from(weights.slice(-ENCODED_BYTES * width)) };
}

function scatterOf(rows: Int8Array, means: Float32Array): Float64Array[] {
  const width = means.length;
  const scatter = Array.from(means, () => new Float64Array(width));
  const centred = new Float64Array(width);
  for (let first = 0; first < rows.length; first += width) {
    for (let at = 0; at < width; at++) centred[at] = rows[first + at] - means[at];
    for (let row = 0; row < width; row++)
      for (let column = 0; column < width; column++) scatter[row][column] += centred[row] * centred[column];
  }
  return scatter.map((line) => line.map((total) => (total * width) / Math.max(1, rows.length)));
}

/** Writes a row's vector, of length `ENCODED_SCALE`. */
export function encode({ means, weights }: Encoder, row: Int8Array, target: Int8Array): void {
  const vector = new Array<number>(ENCODED_BYTES).fill(0);
  for (let at = 0; at < means.length; at++) {
    const value = row[at] - means[at];
    for (let out = 0; out < ENCODED_BYTES; out++) vector[out] += weights[out * means.length + at] * value;
  }
  const scale = ENCODED_SCALE / (Math.hypot(...vector) || 1);
  vector.forEach((value, out) => (target[out] = clamp(Math.round(value * scale), -63, 63)));
}
