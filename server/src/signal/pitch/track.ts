import type { Config } from '../../base/config';
import { UserError } from '../../base/errors';
import { clamp } from '../../base/numbers';
import { WINDOW_SEC } from '../acoustics';
import { type LowPass, Waveform } from '../waveform';
import { Correlogram, type TrackerSettings } from './correlogram';
import type { PitchEvidence } from './evidence';
import { TRACKER_RATE } from './lag-grid';
import { findRange, octavesOutside } from './range';

export interface Tracker extends TrackerSettings {
  readonly lowPass: LowPass;
  /** The factor on the correlation at an F0, which favours the period over its multiples. */
  preference(hz: number): number;
  readonly findsRange: boolean;
  /** Whether F0 is read between the states, at the peak of the correlation. */
  readonly refines: boolean;
}

/** The defaults of Kaldi's compute-kaldi-pitch-feats. */
const KALDI: Tracker = {
  minHz: 50,
  maxHz: 400,
  lagStep: 0.005,
  window: 100,
  lead: 0,
  ballast: 7000,
  changePenalty: 0.1,
  lowPass: { cutoffHz: 1000, zeroCrossings: 1 },
  preference: (hz) => 1 - 10 / hz,
  findsRange: false,
  refines: false,
};

/** The same tracker with our own constants. docs/methods/pitch.md gives the reason for each. */
const INTONA: Tracker = {
  minHz: 50,
  maxHz: 900,
  lagStep: 0.02,
  window: 80,
  lead: 4,
  ballast: 0.3,
  changePenalty: 1,
  lowPass: { cutoffHz: 600, zeroCrossings: 1 },
  preference: (hz) => (hz / 200) ** 0.05,
  findsRange: true,
  refines: true,
};

/** The range is a soft limit: a clear F0 outside it still wins against a poor one inside. */
const PENALTY_PER_OCTAVE = 0.6;
const LARGEST_PENALTY = 0.4;
const BRIEF_WINDOW_SEC = 0.01;

/** Kaldi's own settings go with its probability of voicing, which was fitted to them. */
export function chooseTracker(options: Config['pitch'] = {}): Tracker {
  const defaults = options.voicingThreshold === undefined ? INTONA : KALDI;
  const { minHz = defaults.minHz, maxHz = defaults.maxHz } = options;
  if (maxHz < 1.1 * minHz) {
    throw new UserError(
      `The F0 range from ${minHz} to ${maxHz} Hz is too narrow. Check pitch.minHz and pitch.maxHz.`,
    );
  }
  return { ...defaults, minHz, maxHz, findsRange: defaults.findsRange && !(options.minHz && options.maxHz) };
}

/** Tracks one segment. It ends the waveform, whose room it needs. */
export function gatherEvidence(waveform: Waveform, frameCount: number, tracker: Tracker): PitchEvidence {
  const power = waveform.framePower(frameCount, WINDOW_SEC);
  const lowSamples = waveform.resample(TRACKER_RATE, tracker.lowPass);
  const lowBand = new Waveform(lowSamples, TRACKER_RATE);
  const lowPower = lowBand.framePower(frameCount, WINDOW_SEC);
  const briefLowPower = lowBand.framePower(frameCount, BRIEF_WINDOW_SEC);

  const correlogram = new Correlogram(lowSamples, frameCount, tracker);
  const range = tracker.findsRange ? findRange(correlogram, lowPower) : { lowHz: 0, highHz: Infinity };
  correlogram.prefer((hz) => {
    const penalty = Math.min(LARGEST_PENALTY, PENALTY_PER_OCTAVE * octavesOutside(hz, range));
    return tracker.preference(hz) * (1 - penalty);
  });
  const path = correlogram.bestPath();

  const [hz, correlation, outOfRange] = [0, 1, 2].map(() => new Float32Array(frameCount));
  for (let frame = 0; frame < frameCount; frame++) {
    const state = path[frame];
    correlation[frame] = correlogram.correlation(frame, state);
    const shift = tracker.refines ? statesToPeak(correlogram, frame, state, correlation[frame]) : 0;
    hz[frame] = correlogram.grid.hz[state] / (1 + shift * tracker.lagStep);
    outOfRange[frame] = octavesOutside(hz[frame], range);
  }
  return { hz, correlation, outOfRange, power, lowPower, briefLowPower };
}

/** The way to the top of a parabola through a state and its two neighbours, at most one state long. */
function statesToPeak(correlogram: Correlogram, frame: number, state: number, height: number): number {
  if (state === 0 || state === correlogram.grid.hz.length - 1) return 0;
  const before = correlogram.correlation(frame, state - 1);
  const after = correlogram.correlation(frame, state + 1);
  const curvature = 2 * height - before - after;
  return curvature > 0 ? clamp((after - before) / (2 * curvature), -1, 1) : 0;
}
