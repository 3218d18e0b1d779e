import { getOrAdd } from '../../base/collections';
import { impulseResponse, type LowPass } from '../waveform';
import { type SearchRange, TRACKER_RATE } from './evidence';

/** Weights for each state, as in kernels/assembly/kaldi-pitch.ts. */
export const TAPS = 12;
/** The ratio between the lags of neighbouring states, less 1. */
export const LAG_STEP = 0.005;

/** The whole lags that are correlated, and how the states of the search are interpolated from them. */
interface LagGrid {
  readonly firstLag: number;
  readonly lagCount: number;
  /** Each state's F0, highest first. */
  readonly hz: Float32Array;
  readonly firstTaps: Int32Array;
  readonly weights: Float32Array;
}

const INTERPOLATION: LowPass = { cutoffHz: TRACKER_RATE / 2, zeroCrossings: 5 };
const grids = new Map<string, LagGrid>();

export function lagGrid({ minHz, maxHz }: SearchRange): LagGrid {
  return getOrAdd(grids, [minHz, maxHz].join(), () => {
    const reach = INTERPOLATION.zeroCrossings;
    const firstLag = Math.ceil(TRACKER_RATE / maxHz - reach / 2);
    const lastLag = Math.floor(TRACKER_RATE / minHz + reach / 2);
    const stateCount = Math.floor(Math.log(maxHz / minHz) / Math.log(1 + LAG_STEP)) + 1;
    const hz = Float32Array.from({ length: stateCount }, (_, state) => maxHz / (1 + LAG_STEP) ** state);
    const firstTaps = Int32Array.from(hz, (value) =>
      Math.max(0, Math.ceil(TRACKER_RATE / value - reach) - firstLag),
    );
    const weights = Float32Array.from({ length: stateCount * TAPS }, (_, index) => {
      const state = Math.floor(index / TAPS);
      const lag = firstLag + firstTaps[state] + (index % TAPS);
      return lag > lastLag
        ? 0
        : impulseResponse(1 / hz[state] - lag / TRACKER_RATE, INTERPOLATION) / TRACKER_RATE;
    });
    return { firstLag, lagCount: 16 * Math.ceil((lastLag - firstLag + 1) / 16), hz, firstTaps, weights };
  });
}
