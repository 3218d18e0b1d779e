import { lazy } from '../../base/collections';
import { clamp, quantile } from '../../base/numbers';
import voicingKernel from '../../kernels/generated/voicing';
import { Kernel } from '../../kernels/load';
import { decibels, type PitchEvidence } from './evidence';
import network from './voicing-network.json';

export const CUES_PER_FRAME = 9;
/** A frame is judged by its own cues and by those of so many frames before and after it. */
const CONTEXT = { before: 4, after: 3 };
export const INPUT_COUNT = (CONTEXT.before + 1 + CONTEXT.after) * CUES_PER_FRAME;

/** Levels further below the loud frames, or above the noise, than these all mean the same. */
const DEEPEST_DB = 50;
const CLEAR_OF_NOISE_DB = 30;
const DEEPEST_TILT_DB = 25;
/** Loud frames are taken to lie at least this far above the noise, so that noise alone is never loud. */
const LEAST_HEADROOM_DB = 24;
const LARGEST_JUMP = 0.15;
/** Quantiles of long recordings are taken from about this many frames. */
const SAMPLED_FRAMES = 20_000;
const FRAMES_AT_ONCE = 4096;
/** A probability of 0.35. A contour loses more by a missing frame than by one too many at the edge of a voice. */
const LEAST_LOG_ODDS = -0.6;

const prepared = lazy(() => {
  const kernel = new Kernel<{ slideNetwork(...addressesAndCounts: number[]): void }>(voicingKernel);
  const weights = kernel.copyIn(Float32Array.from(network.weights));
  const cues = kernel.reserve(4 * (FRAMES_AT_ONCE * CUES_PER_FRAME + INPUT_COUNT));
  return { kernel, weights, cues, output: kernel.reserve(4 * FRAMES_AT_ONCE) };
});

/** Each frame's F0, or NaN where it is unvoiced. scripts/voicing/train.ts makes the network, from synthetic speech. */
export function keepVoiced(evidence: PitchEvidence): Float32Array {
  const { kernel, weights, cues, output } = prepared();
  const levels = levelsOf(evidence);
  const hz = evidence.hz.slice();
  for (let first = 0; first < hz.length; first += FRAMES_AT_ONCE) {
    const count = Math.min(FRAMES_AT_ONCE, hz.length - first);
    writeCues(evidence, levels, first, kernel.floats(cues, (count - 1) * CUES_PER_FRAME + INPUT_COUNT));
    kernel.exports.slideNetwork(cues, count, CUES_PER_FRAME, INPUT_COUNT, weights, network.unitCount, output);
    const logOdds = kernel.floats(output, count);
    for (let frame = 0; frame < count; frame++)
      if (!(logOdds[frame] > LEAST_LOG_ODDS && evidence.correlation[first + frame] > 0))
        hz[first + frame] = NaN;
  }
  return hz;
}

interface Levels {
  readonly loudDb: number;
  readonly noiseDb: number;
}

export function levelsOf({ lowPower, correlation }: PitchEvidence): Levels {
  const step = Math.max(2, Math.ceil(lowPower.length / SAMPLED_FRAMES));
  const [power, aperiodicPower]: number[][] = [[], []];
  for (let frame = 0; frame < lowPower.length; frame += step) {
    power.push(lowPower[frame]);
    // Taking the periodic part away lets a recording without pauses show its noise too.
    aperiodicPower.push(lowPower[frame] * (1 - correlation[frame]));
  }
  const noiseDb = decibels(quantile(aperiodicPower, 0.1));
  return { noiseDb, loudDb: Math.max(decibels(quantile(power, 0.97)), noiseDb + LEAST_HEADROOM_DB) };
}

/** Fills `cues` with rows that begin at the context of frame `first`. No cue depends on the gain. */
export function writeCues(evidence: PitchEvidence, levels: Levels, first: number, cues: Float32Array): void {
  const { hz, correlation, briefCorrelation, power, lowPower, slopeCorrelation, slopePower } = evidence;
  for (let at = 0, row = first - CONTEXT.before; at < cues.length; row++) {
    const frame = clamp(row, 0, hz.length - 1);
    const lowDb = decibels(lowPower[frame]);
    cues[at++] = correlation[frame];
    cues[at++] = briefCorrelation[frame];
    cues[at++] = clamp((lowDb - levels.loudDb) / DEEPEST_DB, -1, 0);
    cues[at++] = clamp((lowDb - levels.noiseDb) / CLEAR_OF_NOISE_DB, 0, 1);
    // Voicing puts most of the power into the low band, and friction does not.
    cues[at++] = clamp((lowDb - decibels(power[frame])) / DEEPEST_TILT_DB, -1, 0);
    cues[at++] = Math.max(-1, (decibels(slopePower[frame]) - lowDb) / DEEPEST_TILT_DB);
    cues[at++] = slopeCorrelation[frame];
    cues[at++] = Math.min(1, Math.abs(hz[Math.max(0, frame - 1)] / hz[frame] - 1) / LARGEST_JUMP);
    cues[at++] = 100 / hz[frame];
  }
}
