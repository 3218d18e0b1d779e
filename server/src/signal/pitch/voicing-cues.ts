// What the voicing network is shown. No cue depends on the gain.
import { clamp, median, quantile } from '../../base/numbers';
import { decibels, type PitchEvidence } from './evidence';

export const CUES_PER_FRAME = 9;
/** A frame is judged by its own cues and by those of so many frames before and after it. */
const CONTEXT = { before: 4, after: 3 };
export const NEAR_CUE_COUNT = (CONTEXT.before + 1 + CONTEXT.after) * CUES_PER_FRAME;
/** Four cues to the frame's wider surroundings, and four to the whole recording. */
export const WIDE_CUE_COUNT = 8;

/** Levels further below the loud frames, or above the noise, than these all mean the same. */
const DEEPEST_DB = 50;
const CLEAR_OF_NOISE_DB = 30;
const DEEPEST_TILT_DB = 25;
const DEEPEST_DIP_DB = 25;
/** Loud frames are taken to lie at least this far above the noise, so that noise alone is never loud. */
const LEAST_HEADROOM_DB = 24;
const NEARLY_AS_LOUD_DB = 12;
const NEARLY_AS_QUIET_DB = 4;
const PURE_CORRELATION = 0.98;
const LARGEST_JUMP = 0.15;
/** Quantiles of long recordings are taken from about this many frames. */
const SAMPLED_FRAMES = 20_000;
/** A loud frame is remembered longer than a room rings: 30 dB a second. */
const FORGETTING_DB = 0.3;
/** The running mean of the correlation has a time constant of about 60 ms. */
const SMOOTHING = 0.15;
/** The steepest falls of level over so many frames show how long the room rings. */
const FALL = { frames: 4, steepestDb: 30, deepestDb: 45 };

export class VoicingCues {
  private readonly lowDb: Float32Array;
  private readonly peakDb: number;
  private readonly loudDb: number;
  private readonly noiseDb: number;
  private readonly surroundings: readonly Float32Array[];
  private readonly conditions: readonly number[];

  constructor(private readonly evidence: PitchEvidence) {
    const { lowPower, correlation } = evidence;
    const lowDb = (this.lowDb = new Float32Array(lowPower.length));
    for (let frame = 0; frame < lowDb.length; frame++) lowDb[frame] = decibels(lowPower[frame]);
    const step = Math.max(2, Math.ceil(lowDb.length / SAMPLED_FRAMES));
    const frames: number[] = [];
    for (let frame = 0; frame < lowDb.length; frame += step) frames.push(frame);

    const levels = frames.map((frame) => lowDb[frame]);
    const [quietDb, peakDb] = [quantile(levels, 0.12), quantile(levels, 0.97)];
    this.peakDb = peakDb;
    // Taking the periodic part away lets a recording without pauses show its noise too.
    this.noiseDb = decibels(
      quantile(
        frames.map((frame) => lowPower[frame] * (1 - correlation[frame])),
        0.1,
      ),
    );
    this.loudDb = Math.max(peakDb, this.noiseDb + LEAST_HEADROOM_DB);

    const audibleDb = (frame: number): number =>
      Math.max(lowDb[Math.min(frame, lowDb.length - 1)], peakDb - FALL.deepestDb);
    const falls = frames.map((frame) => audibleDb(frame) - audibleDb(frame + FALL.frames));
    const [ofLoud, ofQuiet]: number[][] = [[], []];
    for (const frame of frames) {
      if (lowDb[frame] > peakDb - NEARLY_AS_LOUD_DB) ofLoud.push(correlation[frame]);
      if (lowDb[frame] < quietDb + NEARLY_AS_QUIET_DB) ofQuiet.push(correlation[frame]);
    }
    this.conditions = [
      clamp((peakDb - quietDb) / DEEPEST_DB, 0, 1),
      clamp(quantile(falls, 0.97) / FALL.steepestDb, 0, 1),
      // A room blurs the periods of the loud frames, and other voices lend the pauses theirs.
      2 * median(ofLoud),
      median(ofQuiet),
    ];
    this.surroundings = [1, -1].flatMap((direction) => surroundingsOf(lowDb, correlation, direction));
  }

  /** Loud, and more regular than speech ever is. The network has heard few such sounds. */
  isPureNote(frame: number): boolean {
    return (
      this.evidence.correlation[frame] > PURE_CORRELATION &&
      this.lowDb[frame] > this.peakDb - NEARLY_AS_LOUD_DB
    );
  }

  /** Fills `cues` with rows that begin at the context of frame `first`. */
  writeNear(first: number, cues: Float32Array): void {
    const { hz, correlation, briefCorrelation, power, slopeCorrelation, slopePower } = this.evidence;
    for (let at = 0, row = first - CONTEXT.before; at < cues.length; row++) {
      const frame = clamp(row, 0, hz.length - 1);
      const lowDb = this.lowDb[frame];
      cues[at++] = correlation[frame];
      cues[at++] = briefCorrelation[frame];
      cues[at++] = clamp((lowDb - this.loudDb) / DEEPEST_DB, -1, 0);
      cues[at++] = clamp((lowDb - this.noiseDb) / CLEAR_OF_NOISE_DB, 0, 1);
      // Voicing puts most of the power into the low band, and friction does not.
      cues[at++] = clamp((lowDb - decibels(power[frame])) / DEEPEST_TILT_DB, -1, 0);
      cues[at++] = Math.max(-1, (decibels(slopePower[frame]) - lowDb) / DEEPEST_TILT_DB);
      cues[at++] = slopeCorrelation[frame];
      cues[at++] = Math.min(1, Math.abs(hz[Math.max(0, frame - 1)] / hz[frame] - 1) / LARGEST_JUMP);
      cues[at++] = 100 / hz[frame];
    }
  }

  /** Fills `cues` with a row for each frame from `first` on. */
  writeWide(first: number, cues: Float32Array): void {
    const { surroundings, conditions } = this;
    for (let at = 0, frame = first; at < cues.length; frame++) {
      for (let index = 0; index < surroundings.length; index++) cues[at++] = surroundings[index][frame];
      for (let index = 0; index < conditions.length; index++) cues[at++] = conditions[index];
    }
  }
}

/** How far each frame lies below the loud ones before it (or after it, going backwards), and how periodic those were. */
function surroundingsOf(db: Float32Array, correlation: Float32Array, direction: number): Float32Array[] {
  const [dips, means] = [new Float32Array(db.length), new Float32Array(db.length)];
  let frame = direction > 0 ? 0 : db.length - 1;
  for (
    let peakDb = db[frame], mean = correlation[frame];
    frame >= 0 && frame < db.length;
    frame += direction
  ) {
    peakDb = Math.max(db[frame], peakDb - FORGETTING_DB);
    dips[frame] = Math.min(1, (peakDb - db[frame]) / DEEPEST_DIP_DB);
    means[frame] = mean += SMOOTHING * (correlation[frame] - mean);
  }
  return [dips, means];
}
