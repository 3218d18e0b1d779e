import { getOrAdd, lazy } from '../../base/collections';
import { deviation, mean } from '../../base/numbers';
import pitchKernel from '../../kernels/generated/pitch';
import { Kernel } from '../../kernels/load';
import { impulseResponse, type LowPass } from '../waveform';

/** The options of Kaldi's tracker. */
export interface TrackerSettings {
  readonly minHz: number;
  readonly maxHz: number;
  /** The ratio between the lags of neighbouring states, less 1. */
  readonly lagStep: number;
  readonly windowSamples: number;
  /** The larger it is, the more a quiet frame follows its loud neighbours. */
  readonly ballast: number;
  /** The cost of a squared change in log F0 from one frame to the next. */
  readonly changePenalty: number;
}

export interface Path {
  readonly hz: Float32Array;
  /** The normalised cross-correlation at that F0, without ballast. */
  readonly correlation: Float32Array;
}

interface Pitch {
  correlate(
    signal: number,
    frameCount: number,
    width: number,
    firstLag: number,
    lagCount: number,
    ballast: number,
    plain: number,
    damped: number,
  ): void;
  interpolate(row: number, state: number, firstTaps: number, weights: number): number;
  search(
    damped: number,
    frameCount: number,
    lagCount: number,
    stateCount: number,
    firstTaps: number,
    weights: number,
    preferences: number,
    stepCost: number,
    origins: number,
    path: number,
  ): void;
}

export const TRACKER_RATE = 4000;
const INTERPOLATION: LowPass = { cutoffHz: TRACKER_RATE / 2, zeroCrossings: 5 };
const TAPS = 12;
const kernel = lazy(() => new Kernel<Pitch>(pitchKernel));
const grids = new Map<string, ReturnType<typeof lagGrid>>();

function lagGrid({ minHz, maxHz, lagStep }: TrackerSettings): {
  firstLag: number;
  lagCount: number;
  hz: Float32Array;
  firstTaps: Int32Array;
  weights: Float32Array;
} {
  const firstLag = Math.ceil(TRACKER_RATE / maxHz - 2.5);
  const lastLag = Math.floor(TRACKER_RATE / minHz + 2.5);
  const stateCount = Math.floor(Math.log(maxHz / minHz) / Math.log(1 + lagStep)) + 1;
  const hz = Float32Array.from({ length: stateCount }, (_, state) => maxHz / (1 + lagStep) ** state);
  const firstTaps = Int32Array.from(hz, (value) =>
    Math.max(0, Math.ceil(TRACKER_RATE / value - 5) - firstLag),
  );
  const weights = Float32Array.from({ length: stateCount * TAPS }, (_, index) => {
    const state = Math.floor(index / TAPS);
    const lag = firstLag + firstTaps[state] + (index % TAPS);
    return lag > lastLag
      ? 0
      : impulseResponse(1 / hz[state] - lag / TRACKER_RATE, INTERPOLATION) / TRACKER_RATE;
  });
  return { firstLag, lagCount: 16 * Math.ceil((lastLag - firstLag + 1) / 16), hz, firstTaps, weights };
}

export function trackPath(samples: Float32Array, frameCount: number, settings: TrackerSettings): Path {
  const memory = kernel();
  const { firstLag, lagCount, hz, ...grid } = getOrAdd(grids, JSON.stringify(settings), () =>
    lagGrid(settings),
  );
  memory.release();
  const signal = memory.reserve(4 * (samples.length + 1024));
  const [centre, scale] = [mean(samples), 1 / (deviation(samples) || 1)];
  const view = memory.floats(signal, samples.length);
  for (let i = 0; i < view.length; i++) view[i] = (samples[i] - centre) * scale;
  const plain = memory.reserve(4 * (frameCount * lagCount + TAPS));
  const damped = memory.reserve(4 * (frameCount * lagCount + TAPS));
  const width = settings.windowSamples;
  memory.exports.correlate(
    signal,
    frameCount,
    width,
    firstLag,
    lagCount,
    settings.ballast * width ** 2,
    plain,
    damped,
  );
  const [firstTaps, weights] = [memory.copyIn(grid.firstTaps), memory.copyIn(grid.weights)];
  const preferences = memory.copyIn(hz.map((value) => 1 - 10 / value));
  const [origins, path] = [memory.reserve(2 * frameCount * hz.length), memory.reserve(4 * frameCount)];
  const stepCost = settings.changePenalty * Math.log(1 + settings.lagStep) ** 2;
  memory.exports.search(
    damped,
    frameCount,
    lagCount,
    hz.length,
    firstTaps,
    weights,
    preferences,
    stepCost,
    origins,
    path,
  );
  const states = memory.ints(path, frameCount);
  return {
    hz: Float32Array.from(states, (state) => hz[state]),
    correlation: Float32Array.from(states, (state, frame) =>
      memory.exports.interpolate(plain + 4 * frame * lagCount, state, firstTaps, weights),
    ),
  };
}
