// Intona's F0 tracker: Kaldi's correlation and search, on the correlation's peaks alone. docs/methods/pitch.md gives
// the reason for each departure.
import { lazy } from '../../base/collections';
import { mean, quantile } from '../../base/numbers';
import { BLOCK, FIRST_BLOCK, RECORD } from '../../kernels/assembly/shared/period-layout';
import periodsKernel from '../../kernels/generated/periods';
import { Kernel } from '../../kernels/load';
import { FRAME_STEP_SEC } from '../acoustics';
import type { LowPass, Waveform } from '../waveform';
import { type PitchEvidence, type SearchRange, TRACKER_RATE } from './evidence';

/** Room before and after the signal for the longest lag and the blocks beside a frame. */
const PADDING = 6 * BLOCK;

const LOW_PASS: LowPass = { cutoffHz: 450, zeroCrossings: 1 };
/** Takes out rumble and most mains hum. A voice below it is still heard by its harmonics. */
const HIGH_PASS_HZ = 70;
/** A change of F0 costs this times its square in octaves, and never more than `most`. */
const CHANGE_COST = { perSquare: 0.5, most: 0.6 };
/** The range is a soft limit: a clear F0 outside it still wins against a poor one inside. */
const OUTSIDE_COST = { perOctave: 0.9, most: 0.5 };
/** A frame that correlates this well is right wherever it lies: a second speaker may have another range. */
const BEYOND_DOUBT = 0.96;
/** Kaldi's ballast: frames well below the root of this share of the mean power follow their loud neighbours. */
const BALLAST = 0.03;

/** Only clear frames show the range: periodic, and within 10 dB of the mean power. */
const CLEAR = { merit: 0.8, powerShare: 0.1, advantagePerOctave: 0.03, sampledEvery: 3, fewest: 8 };
/** The range is widened more upwards, where speakers stray further and a wrong limit would halve the F0. */
const LOW = { share: 0.25, factor: 0.85 };
const HIGH = { share: 0.98, factor: 1.6 };
/** In creak a formant can pass for a clear F0. It must not raise the range of a voice that is otherwise low. */
const CEILING = { leastHz: 400, timesLow: 3 };
/** Assumed where too few frames are clear. */
const ADULT_RANGE: SearchRange = { minHz: 65, maxHz: 400 };

const sharedKernel = lazy(() => new Kernel(periodsKernel));

/** Tracks one segment. The result lasts until the next call. */
export function trackPeriods(
  waveform: Waveform,
  frameCount: number,
  limits: SearchRange,
  findsRange: boolean,
): PitchEvidence {
  const samples = waveform.resample(TRACKER_RATE, LOW_PASS);
  const kernel = sharedKernel();
  const { prepare, findPeaks, clearLag, setCosts, search, readPath, correlateBlocks } = kernel.exports;
  kernel.release();
  const padded = (): number => kernel.reserve(4 * (samples.length + 2 * PADDING)) + 4 * PADDING;
  const perFrame = (): number => kernel.reserve(4 * frameCount);
  const [signal, energies, scales] = [padded(), padded(), padded()];
  const records = kernel.reserve(4 * RECORD * frameCount);
  const frameArrays = Array.from({ length: 8 }, perFrame);
  const [hz, correlation, briefCorrelation, outOfRange, lowPower, slopeCorrelation, slopePower, weights] =
    frameArrays.map((address) => kernel.floats(address, frameCount));

  kernel.floats(signal, samples.length).set(samples);
  prepare(signal, samples.length, HIGH_PASS_HZ / TRACKER_RATE, energies, scales);
  const [shortestLag, longestLag] = [TRACKER_RATE / limits.maxHz, TRACKER_RATE / limits.minHz];
  findPeaks(signal, scales, frameCount, shortestLag, longestLag, records);
  const meanPower = weighFrames(kernel.floats(energies, samples.length), lowPower, weights);

  const clear: number[] = [];
  for (let frame = 0; findsRange && frame < frameCount; frame += CLEAR.sampledEvery) {
    const isLoud = lowPower[frame] > CLEAR.powerShare * meanPower;
    const lag = isLoud ? clearLag(records, frame, CLEAR.merit, CLEAR.advantagePerOctave) : 0;
    if (lag > 0) clear.push(TRACKER_RATE / lag);
  }
  const { minHz, maxHz } = findsRange ? rangeOf(clear) : limits;

  setCosts(CHANGE_COST.perSquare, CHANGE_COST.most, OUTSIDE_COST.perOctave, OUTSIDE_COST.most, BEYOND_DOUBT);
  search(
    records,
    frameCount,
    weights.byteOffset,
    Math.log2(TRACKER_RATE / maxHz),
    Math.log2(TRACKER_RATE / minHz),
  );
  readPath(records, frameCount, hz.byteOffset, correlation.byteOffset);
  correlateBlocks(
    signal,
    frameCount,
    ...[hz, briefCorrelation, slopeCorrelation, slopePower].map((values) => values.byteOffset),
  );
  for (let frame = 0; frame < frameCount; frame++) {
    const own = (hz[frame] = TRACKER_RATE / hz[frame]);
    if ((own < minHz || own > maxHz) && correlation[frame] < BEYOND_DOUBT)
      outOfRange[frame] = Math.log2(Math.max(minHz / own, own / maxHz));
  }
  const power = waveform.framePower(frameCount, FRAME_STEP_SEC);
  return { hz, correlation, briefCorrelation, outOfRange, power, lowPower, slopeCorrelation, slopePower };
}

/** Fills in each frame's power and its weight in the search, and gives the mean power. */
function weighFrames(energies: Float32Array, power: Float32Array, weights: Float32Array): number {
  for (let frame = 0; frame < power.length; frame++)
    power[frame] = energies[FIRST_BLOCK + frame * BLOCK] / BLOCK;
  const meanPower = mean(power);
  for (let frame = 0; frame < power.length; frame++) {
    const sides = power[Math.max(0, frame - 1)] + power[Math.min(power.length - 1, frame + 1)];
    const share = (power[frame] / 2 + sides / 4) / meanPower || 0;
    // The least weight keeps a frame's empty places dearer than its peaks.
    weights[frame] = Math.max(1e-3, share / Math.sqrt(share * share + BALLAST));
  }
  return meanPower;
}

function rangeOf(clearHz: readonly number[]): SearchRange {
  if (clearHz.length < CLEAR.fewest) return ADULT_RANGE;
  const minHz = LOW.factor * quantile(clearHz, LOW.share);
  const ceilingHz = Math.max(CEILING.leastHz, CEILING.timesLow * minHz);
  return { minHz, maxHz: Math.min(ceilingHz, HIGH.factor * quantile(clearHz, HIGH.share)) };
}
