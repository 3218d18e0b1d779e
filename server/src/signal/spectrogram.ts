import FFT from 'fft.js';
import { clamp } from '../base/numbers';
import type { Columns } from './peaks';

/** Praat's broad-band defaults: 0 to 5 kHz, and a Gaussian window of 5 ms, whose physical length is twice that. */
const TOP_HZ = 5000;
export const WINDOW_SEC = 0.01;
/** Pre-emphasis is 6 dB an octave, and 0 dB at this frequency. */
const EMPHASIS_PIVOT_HZ = 1000;
/** The window is padded until rows are at most this far apart. */
const COARSEST_ROW_HZ = 50;
/** A column wider than the window averages several, or each would catch a glottal pulse or miss it by chance. */
const MOST_WINDOWS_A_COLUMN = 3;

export const DB_PER_LEVEL = 0.5;
/** The level of a full-scale sine at the pivot. What is above it leaves room for pre-emphasis. */
const FULL_SCALE_LEVEL = 230;

interface Spectrogram {
  /** A byte a cell, column by column and upwards from 0 Hz, in steps of DB_PER_LEVEL. */
  readonly levels: Uint8Array;
  readonly rows: number;
  /** The upper edge of the last row. */
  readonly topHz: number;
}

/** Outside the samples there is silence, so give half a window more on each side. */
export function spectrogram(samples: Float32Array, sampleRate: number, columns: Columns): Spectrogram {
  const window = gaussianWindow(Math.max(2, Math.round(WINDOW_SEC * sampleRate)));
  const size = 2 ** Math.max(2, Math.ceil(Math.log2(sampleRate / COARSEST_ROW_HZ)));
  const rowHz = sampleRate / size;
  const rows = Math.min(size / 2, Math.round(TOP_HZ / rowHz));
  const windowsPerColumn = clamp(
    Math.ceil(columns.samplesPerColumn / (window.length / 4)),
    1,
    MOST_WINDOWS_A_COLUMN,
  );
  const gains = Float64Array.from(
    { length: rows },
    (_, row) => (((row + 0.5) * rowHz) / EMPHASIS_PIVOT_HZ) ** 2 / windowsPerColumn,
  );

  const fft = new FFT(size);
  const frame = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(rows);
  const levels = new Uint8ClampedArray(rows * columns.count);
  for (let column = 0; column < columns.count; column++) {
    power.fill(0);
    for (let part = 0; part < windowsPerColumn; part++) {
      const centre =
        columns.firstSample + (column + (part + 0.5) / windowsPerColumn) * columns.samplesPerColumn;
      const first = Math.round(centre - (window.length - 1) / 2);
      frame.fill(0);
      const end = Math.min(window.length, samples.length - first);
      for (let i = Math.max(0, -first); i < end; i++) frame[i] = samples[first + i] * window[i];
      fft.realTransform(spectrum, frame);
      for (let row = 0; row < rows; row++) power[row] += spectrum[2 * row] ** 2 + spectrum[2 * row + 1] ** 2;
    }
    for (let row = 0; row < rows; row++) {
      levels[column * rows + row] =
        FULL_SCALE_LEVEL + (10 * Math.log10(power[row] * gains[row])) / DB_PER_LEVEL;
    }
  }
  return { levels: new Uint8Array(levels.buffer), rows, topHz: rows * rowHz };
}

/** Scaled so that a full-scale sine has a power of 1. */
function gaussianWindow(length: number): Float64Array {
  const edge = Math.exp(-12);
  const window = Float64Array.from(
    { length },
    (_, i) => Math.exp(-48 * ((i + 0.5) / length - 0.5) ** 2) - edge,
  );
  const area = window.reduce((total, weight) => total + weight);
  return window.map((weight) => (2 * weight) / area);
}
