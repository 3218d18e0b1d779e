/** What the tracker finds in each frame, before any is called voiced. */
export const EVIDENCE = [
  /** The likeliest F0, were the frame voiced. */
  'hz',
  /** The normalised cross-correlation at that F0, over the frame's window and over its own 10 ms. */
  'correlation',
  'briefCorrelation',
  /** How many octaves that F0 lies outside the speaker's range. */
  'outOfRange',
  /** The variance of the samples over 10 ms: in all, and in the low band that the tracker hears. */
  'power',
  'lowPower',
  /** The correlation and the power, over 10 ms, of the low band's slope. It weighs the higher harmonics more. */
  'slopeCorrelation',
  'slopePower',
] as const;

export type PitchEvidence = Record<(typeof EVIDENCE)[number], Float32Array>;

export function emptyEvidence(frameCount: number): PitchEvidence {
  const values = new Float32Array(EVIDENCE.length * frameCount);
  const entries = EVIDENCE.map((name, at) => [name, values.subarray(at * frameCount, (at + 1) * frameCount)]);
  return Object.fromEntries(entries) as PitchEvidence;
}

/** The trackers work on the signal at this rate. Lags count its samples. */
export const TRACKER_RATE = 4000;

export interface SearchRange {
  readonly minHz: number;
  readonly maxHz: number;
}

/** -100 dB, the level of 16-bit rounding noise. */
const POWER_FLOOR = 1e-10;

export function decibels(power: number): number {
  return (10 / Math.LN10) * Math.log(power + POWER_FLOOR);
}
