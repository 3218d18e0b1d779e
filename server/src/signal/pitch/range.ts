import { mean, quantile } from '../../base/numbers';
import type { Correlogram } from './correlogram';

export interface Range {
  readonly lowHz: number;
  readonly highHz: number;
}

/** Only clear frames count: periodic, and within 10 dB of the mean power. */
const CLEAR_CORRELATION = 0.8;
const CLEAR_POWER_SHARE = 0.1;
const SAMPLED_EVERY = 3;
const FEWEST_CLEAR_FRAMES = 8;
/** Multiples of the period correlate as well as the period, so the shortest one needs an advantage. */
const OCTAVE_ADVANTAGE = 0.1;
/** The range is widened more upwards, where speakers stray further and a wrong limit would halve the F0. */
const LOW = { share: 0.25, factor: 0.85 };
const HIGH = { share: 0.98, factor: 1.6 };

/** The F0 range of whoever speaks in a segment, from frames so clear that they need no path to be read. */
export function findRange(correlogram: Correlogram, power: Float32Array): Range {
  const loudEnough = CLEAR_POWER_SHARE * mean(power);
  correlogram.prefer((hz) => hz ** OCTAVE_ADVANTAGE);
  const clear: number[] = [];
  for (let frame = 0; frame < power.length; frame += SAMPLED_EVERY) {
    if (power[frame] <= loudEnough) continue;
    const state = correlogram.bestState(frame);
    if (correlogram.correlation(frame, state) > CLEAR_CORRELATION) clear.push(correlogram.grid.hz[state]);
  }
  if (clear.length < FEWEST_CLEAR_FRAMES) return { lowHz: 0, highHz: Infinity };
  return {
    lowHz: LOW.factor * quantile(clear, LOW.share),
    highHz: HIGH.factor * quantile(clear, HIGH.share),
  };
}

export function octavesOutside(hz: number, { lowHz, highHz }: Range): number {
  return hz >= lowHz && hz <= highHz ? 0 : Math.log2(Math.max(lowHz / hz, hz / highHz));
}
