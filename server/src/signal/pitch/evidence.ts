/** What the tracker finds in each frame, before any is called voiced. */
export interface PitchEvidence {
  /** The likeliest F0, were the frame voiced. */
  readonly hz: Float32Array;
  /** The normalised cross-correlation at that F0. */
  readonly correlation: Float32Array;
  /** How many octaves that F0 lies outside the speaker's range. */
  readonly outOfRange: Float32Array;
  /** The variance of the samples over 25 ms. */
  readonly power: Float32Array;
  /** The same in the low band that the tracker hears, and there over 10 ms. */
  readonly lowPower: Float32Array;
  readonly briefLowPower: Float32Array;
}

export function emptyEvidence(frameCount: number): PitchEvidence {
  const values = (): Float32Array => new Float32Array(frameCount);
  return {
    hz: values(),
    correlation: values(),
    outOfRange: values(),
    power: values(),
    lowPower: values(),
    briefLowPower: values(),
  };
}

/** -100 dB, the level of 16-bit rounding noise. */
const POWER_FLOOR = 1e-10;

export function decibels(power: number): number {
  return 10 * Math.log10(power + POWER_FLOOR);
}
