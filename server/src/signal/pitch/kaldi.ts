// Kaldi's pitch tracker (Ghahremani et al. 2014), with the defaults of compute-kaldi-pitch-feats.
import { lazy } from '../../base/collections';
import { sigmoid } from '../../base/numbers';
import kaldiKernel from '../../kernels/generated/kaldi-pitch';
import { Kernel } from '../../kernels/load';
import type { LowPass, Waveform } from '../waveform';
import { emptyEvidence, type PitchEvidence, type SearchRange, TRACKER_RATE } from './evidence';
import { LAG_STEP, lagGrid, TAPS } from './lag-grid';

const LOW_PASS: LowPass = { cutoffHz: 1000, zeroCrossings: 1 };
/** 25 ms. */
const WINDOW = 100;
/** The larger it is, the more a quiet frame follows its loud neighbours. */
const BALLAST = 7000;
/** The cost of a squared change in log F0 from one frame to the next. */
const CHANGE_PENALTY = 0.1;
/** Favours the period over its multiples. */
const SOFT_MIN_HZ = 10;

const sharedKernel = lazy(() => new Kernel(kaldiKernel));

/** Tracks one segment. Only `hz` and `correlation` are filled in. */
export function trackAsKaldi(waveform: Waveform, frameCount: number, range: SearchRange): PitchEvidence {
  const samples = waveform.resample(TRACKER_RATE, LOW_PASS);
  const { firstLag, lagCount, hz, firstTaps, weights } = lagGrid(range);
  const kernel = sharedKernel();
  const { setGrid, standardise, correlate, interpolate, search } = kernel.exports;
  kernel.release();
  setGrid(firstLag, lagCount, hz.length, kernel.copyIn(firstTaps), kernel.copyIn(weights));

  const signal = kernel.reserve(4 * (samples.length + WINDOW + firstLag + lagCount));
  kernel.floats(signal, samples.length).set(samples);
  standardise(signal, samples.length);
  const [plain, damped] = [0, 1].map(() => kernel.reserve(4 * (frameCount * lagCount + TAPS)));
  correlate(signal, frameCount, WINDOW, BALLAST * WINDOW ** 2, plain, damped);

  const stepCost = CHANGE_PENALTY * Math.log(1 + LAG_STEP) ** 2;
  const gains = kernel.copyIn(hz.map((own) => (1 - SOFT_MIN_HZ / own) / stepCost));
  const [origins, path] = [kernel.reserve(2 * frameCount * hz.length), kernel.reserve(4 * frameCount)];
  search(damped, frameCount, gains, origins, path);

  const evidence = emptyEvidence(frameCount);
  kernel.ints(path, frameCount).forEach((state, frame) => {
    evidence.hz[frame] = hz[state];
    evidence.correlation[frame] = interpolate(plain + 4 * frame * lagCount, state);
  });
  return evidence;
}

/** Kaldi's fitted curve from correlation to the probability of voicing (`NccfToPov`). */
export function kaldiVoicing(correlation: number): number {
  const size = Math.min(1, Math.abs(correlation));
  return sigmoid(
    -5.2 +
      5.4 * Math.exp(7.5 * (size - 1)) +
      4.8 * size -
      2 * Math.exp(-10 * size) +
      4.2 * Math.exp(20 * (size - 1)),
  );
}
