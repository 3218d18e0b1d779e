// Sizes in Intona's F0 tracker, which works on a signal sampled at 4 kHz. Lags count its samples, and an octave is a step
// of 1 in the binary log of the lag. Plain constants, so that the caller imports them too.

/** A frame's step, and the length of a block. A frame's window is its own block and half the weight of the two beside it. */
export const BLOCK = 40;
export const SIDE_WEIGHT = 0.5;
/** Where the first frame's block starts. */
export const FIRST_BLOCK = 30;
/** About the energy of 16-bit rounding noise in a block. It turns the 0/0 of digital silence into 0. */
export const ENERGY_FLOOR = 4e-9;

/** A frame keeps this many peaks. Its record is a run of floats for each of four fields. */
export const PEAKS = 8;
export const OCTAVE = 0;
export const MERIT = PEAKS;
export const LAG = 2 * PEAKS;
export const HEIGHT = 3 * PEAKS;
export const RECORD = 4 * PEAKS;
