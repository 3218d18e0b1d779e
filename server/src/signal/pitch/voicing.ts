import { clamp, quantile, sigmoid } from '../../base/numbers';
import { decibels, type PitchEvidence } from './evidence';

/** How much each cue of `VoicingCues` adds to the log odds that a frame is voiced. */
export const CUE_WEIGHTS = [-1, 2, 0, 0, 0, 0, 0, 0];

/** Below the loud frames by this much, periodicity is no longer speech's. In bels, like every level here. */
const SPEECH_DEPTH = 3.5;
const DEEPEST_LEVEL = -5;
const DEEPEST_TILT = -2;
/** Loud frames are taken to lie at least this far above the noise, so that noise alone is never loud. */
const LEAST_HEADROOM_DB = 24;
const LARGEST_JUMP_OCTAVES = 0.2;
/** Quantiles of long recordings are taken from about this many frames. */
const SAMPLED_FRAMES = 20_000;

/** What tells a voiced frame, from the frame and the two on each side. All cues are independent of the gain. */
export class VoicingCues {
  /** Relative to the recording's loud frames. */
  private readonly level: Float32Array;
  private readonly cues = new Float64Array(CUE_WEIGHTS.length);

  constructor(private readonly evidence: PitchEvidence) {
    const { briefLowPower, correlation, lowPower } = evidence;
    const step = Math.ceil(lowPower.length / SAMPLED_FRAMES);
    const [sampledPower, aperiodicPower]: number[][] = [[], []];
    for (let frame = 0; frame < lowPower.length; frame += step) {
      sampledPower.push(lowPower[frame]);
      // Taking the periodic part away lets a recording without pauses show its noise too.
      aperiodicPower.push(lowPower[frame] * (1 - Math.max(0, correlation[frame])));
    }
    const noiseDb = decibels(quantile(aperiodicPower, 0.1));
    const loud = Math.max(decibels(quantile(sampledPower, 0.97)), noiseDb + LEAST_HEADROOM_DB);
    this.level = briefLowPower.map((power) => Math.max(DEEPEST_LEVEL, (decibels(power) - loud) / 10));
  }

  /** The result is overwritten by the next call. */
  at(frame: number): Float64Array {
    const { cues, level } = this;
    const { correlation, lowPower, power } = this.evidence;
    const last = level.length - 1;
    const before = Math.max(0, frame - 1);
    const after = Math.min(last, frame + 1);
    cues[0] = 1;
    cues[1] = correlation[frame];
    cues[2] = correlation[Math.max(0, frame - 2)] + correlation[Math.min(last, frame + 2)];
    cues[3] = this.loudPeriodicity(before);
    cues[4] = this.loudPeriodicity(after);
    cues[5] = level[before] + level[frame];
    // Voicing puts most of the power into the low band, and friction does not.
    cues[6] = clamp(decibels(lowPower[before] / (power[before] || 1)) / 10, DEEPEST_TILT, 0);
    cues[7] = this.jump(before, frame) + this.jump(frame, after);
    return cues;
  }

  private loudPeriodicity(frame: number): number {
    return (
      Math.max(0, this.evidence.correlation[frame]) * clamp(this.level[frame] + SPEECH_DEPTH, 0, SPEECH_DEPTH)
    );
  }

  private jump(from: number, to: number): number {
    const { hz } = this.evidence;
    return Math.min(1, Math.abs(hz[to] - hz[from]) / (LARGEST_JUMP_OCTAVES * Math.LN2 * hz[from]));
  }
}

/**
 * Each frame's F0, or NaN where it is unvoiced.
 * @param kaldiThreshold Decides by Kaldi's probability of voicing in place of our cues.
 */
export function keepVoiced(evidence: PitchEvidence, kaldiThreshold?: number): Float32Array {
  if (kaldiThreshold !== undefined) {
    return evidence.hz.map((hz, frame) =>
      kaldiVoicing(evidence.correlation[frame]) > kaldiThreshold ? hz : NaN,
    );
  }
  const voicingCues = new VoicingCues(evidence);
  return evidence.hz.map((hz, frame) => {
    const cues = voicingCues.at(frame);
    let logOdds = 0;
    for (let cue = 0; cue < cues.length; cue++) logOdds += CUE_WEIGHTS[cue] * cues[cue];
    return logOdds > 0 ? hz : NaN;
  });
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
