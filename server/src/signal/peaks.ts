import { clamp } from '../base/numbers';

const FULL_SCALE = 32767;

/** Where the columns of a picture lie in a run of samples. Both may be fractions of a sample. */
export interface Columns {
  readonly firstSample: number;
  readonly samplesPerColumn: number;
  readonly count: number;
}

/**
 * The lowest and the highest value of each column, as pairs of 16-bit integers. Samples are joined by straight
 * lines, so that neighbouring columns meet at any zoom. Outside the samples there is silence.
 */
export function columnPeaks(samples: Float32Array, columns: Columns): Int16Array {
  const peaks = new Int16Array(2 * columns.count);
  for (let column = 0; column < columns.count; column++) {
    const left = columns.firstSample + column * columns.samplesPerColumn;
    const right = left + columns.samplesPerColumn;
    const [atLeft, atRight] = [valueAt(samples, left), valueAt(samples, right)];
    let low = Math.min(atLeft, atRight);
    let high = Math.max(atLeft, atRight);
    const end = Math.min(samples.length, right);
    for (let i = Math.max(0, Math.ceil(left)); i < end; i++) {
      if (samples[i] < low) low = samples[i];
      else if (samples[i] > high) high = samples[i];
    }
    peaks[2 * column] = Math.round(clamp(low, -1, 1) * FULL_SCALE);
    peaks[2 * column + 1] = Math.round(clamp(high, -1, 1) * FULL_SCALE);
  }
  return peaks;
}

/** Coarser columns from finer ones. Here a "sample" of `columns` is one pair of `peaks`. */
export function mergePeaks(peaks: Int16Array, columns: Columns): Int16Array {
  const merged = new Int16Array(2 * columns.count);
  for (let column = 0; column < columns.count; column++) {
    const left = columns.firstSample + column * columns.samplesPerColumn;
    const end = Math.min(peaks.length / 2, left + columns.samplesPerColumn);
    for (let i = Math.max(0, Math.floor(left)); i < end; i++) {
      merged[2 * column] = Math.min(merged[2 * column], peaks[2 * i]);
      merged[2 * column + 1] = Math.max(merged[2 * column + 1], peaks[2 * i + 1]);
    }
  }
  return merged;
}

function valueAt(samples: Float32Array, position: number): number {
  const before = Math.floor(position);
  const share = position - before;
  return (samples[before] ?? 0) * (1 - share) + (samples[before + 1] ?? 0) * share;
}
