import { quantile } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { Run } from '../../prosody/speech';
import { bandLevelDb, FRAME_STEP_SEC, frameAt } from '../../signal/acoustics';
import type { RecordedTake } from './window';

/** Voiced frames this far below the take's vowels are breath, echo or someone in the background. */
const SPEECH_DEPTH_DB = 18;
/** Silence lies within this of the noise floor, and at least `SILENCE_DEPTH_DB` below the vowels. */
const NOISE_SPREAD_DB = 4;
const SILENCE_DEPTH_DB = 15;
/** Whatever the floor, nothing this far below the vowels is heard. Edited recordings have floors of digital silence. */
const INAUDIBLE_DB = 45;
/** Levels of long takes are measured on about this many frames. */
const SAMPLED_FRAMES = 6000;

/** Tells a take's frames of clear speech and of silence, by its own levels. Many frames are neither. */
export class Loudness {
  private readonly speechDb: number;
  private readonly silenceDb: number;

  constructor(private readonly take: RecordedTake) {
    const { energyDb, cepstra, speech } = take;
    const step = Math.ceil(energyDb.length / SAMPLED_FRAMES);
    const [all, spoken]: number[][] = [[], []];
    for (let frame = 0; frame < energyDb.length; frame += step) all.push(bandLevelDb(cepstra, frame));
    for (const phone of speech.phones.filter(({ kind }) => kind === 'speech')) {
      const { from, to } = this.framesOf(phone);
      for (let frame = step * Math.ceil(from / step); frame < to; frame += step)
        spoken.push(bandLevelDb(cepstra, frame));
    }
    const [floorDb, vowelDb] = [quantile(all, 0.05), quantile(spoken, 0.8)];
    this.speechDb = Math.max(vowelDb - SPEECH_DEPTH_DB, (vowelDb + floorDb) / 2, floorDb + NOISE_SPREAD_DB);
    this.silenceDb = Math.min(
      vowelDb - SILENCE_DEPTH_DB,
      Math.max(floorDb + NOISE_SPREAD_DB, vowelDb - INAUDIBLE_DB),
    );
  }

  /** The stretches of voiced, loud frames within a range. */
  speechIn(range: TimeRange): TimeRange[] {
    const { cepstra, pitch } = this.take;
    return this.stretches(
      range,
      (frame) => pitch.hz[frame] > 0 && bandLevelDb(cepstra, frame) > this.speechDb,
    );
  }

  silencesIn(range: TimeRange): TimeRange[] {
    return this.stretches(range, (frame) => bandLevelDb(this.take.cepstra, frame) < this.silenceDb);
  }

  private stretches(range: TimeRange, holds: (frame: number) => boolean): TimeRange[] {
    const { from, to } = this.framesOf(range);
    const edgeAt = (frame: number): number => range.start + (frame - from) * FRAME_STEP_SEC;
    const found: TimeRange[] = [];
    for (let frame = from; frame < to; frame++) {
      const first = frame;
      while (frame < to && holds(frame)) frame++;
      if (frame > first) found.push({ start: edgeAt(first), end: Math.min(range.end, edgeAt(frame)) });
    }
    return found;
  }

  private framesOf({ start, end }: TimeRange): Run {
    const count = this.take.energyDb.length;
    return { from: frameAt(start, count), to: frameAt(end, count) };
  }
}
