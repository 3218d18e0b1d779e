/** Every analysis shares one frame grid: Kaldi's 25 ms windows, every 10 ms. */
export const FRAME_STEP_SEC = 0.01;
export const WINDOW_SEC = 0.025;
const FIRST_FRAME_SEC = WINDOW_SEC / 2;

export const CEPSTRA_PER_FRAME = 13;
export const BAND_COUNT = 23;
const LIFTER = 22;

/** The mean level of a frame's mel bands in dB, from its first cepstrum. Hum and rumble hardly raise it. */
export function bandLevelDb(cepstra: Float32Array, frame: number): number {
  return (cepstra[frame * CEPSTRA_PER_FRAME] / Math.sqrt(BAND_COUNT)) * (10 / Math.LN10);
}

/** What each cepstrum is multiplied by, as in HTK and Kaldi. */
export function lifterOf(order: number): number {
  return 1 + (LIFTER / 2) * Math.sin((Math.PI * order) / LIFTER);
}

/** What a band's log power adds to a cepstrum, before the lifter: an orthonormal DCT, so it also leads back. */
export function cosineOf(order: number, band: number): number {
  return (
    Math.sqrt((order === 0 ? 1 : 2) / BAND_COUNT) * Math.cos((Math.PI * order * (band + 0.5)) / BAND_COUNT)
  );
}

/** The weights that turn a frame's cepstra into the mean level in dB of some mel bands; `to` is exclusive. */
export function bandWeights(from: number, to: number): Float32Array {
  return Float32Array.from({ length: CEPSTRA_PER_FRAME }, (_, order) => {
    let total = 0;
    for (let band = from; band < to; band++) total += cosineOf(order, band);
    return (total / (to - from) / lifterOf(order)) * (10 / Math.LN10);
  });
}

/** The time of a frame's centre. */
export function frameTime(frame: number): number {
  return FIRST_FRAME_SEC + frame * FRAME_STEP_SEC;
}

/** The time of the boundary just before a frame: half-way between two frames' centres. */
export function boundaryTime(frame: number): number {
  return Number((frameTime(frame) - FRAME_STEP_SEC / 2).toFixed(4));
}

/** The first frame whose centre is at or after a time, within 0...frameCount. */
export function frameAt(sec: number, frameCount: number): number {
  return Math.min(frameCount, Math.max(0, Math.ceil((sec - FIRST_FRAME_SEC) / FRAME_STEP_SEC - 1e-6)));
}

/** How many whole windows fit into a recording. */
export function frameCountOf(durationSec: number): number {
  return Math.max(0, Math.floor((durationSec - WINDOW_SEC) / FRAME_STEP_SEC + 1e-6) + 1);
}

export interface PitchTrack {
  /** One value a frame; NaN where unvoiced. */
  readonly hz: Float32Array;
  /** 1 where a voiced frame's F0 cannot be trusted: creak, or a likely octave error. */
  readonly doubtful: Uint8Array;
  /** 1 where a person has set the F0, which is then never taken for an error. */
  readonly isSetByUser?: Uint8Array;
}

/** Bytes that are read a block at a time, so that a long recording is never in memory whole. */
export interface ByteSource {
  readonly size: number;
  /** Fewer bytes come back at the end of the file. */
  read(offset: number, length: number): Uint8Array;
}

/**
 * Programs disagree on where an MP3's sound starts. `original` leaves out what the encoder says that it added, as most
 * do; Praat has the same sound 14 to 66 ms from there.
 */
export type Mp3Clock = 'original' | 'praat';
/** A clock; or the end, in seconds, of a grid or an F0 file that was made from the recording, which tells its clock. */
export type ClockCue = Mp3Clock | number;

export interface Mp3Timing {
  readonly clock: Mp3Clock;
  /** How much later Praat has the same sound. */
  readonly praatLagSec: number;
  /** Where the recording ends on each clock. Praat loses the last frame unless a tag follows it. */
  readonly endsSec: Readonly<Record<Mp3Clock, readonly number[]>>;
}

/** Aligners round a grid's end to their frame step. */
const ROUNDED_END_SEC = 0.0101;

/** Undefined for an end that is neither clock's, such as an excerpt's. */
export function clockFrom(cue: ClockCue | undefined, endsSec: Mp3Timing['endsSec']): Mp3Clock | undefined {
  if (typeof cue !== 'number') return cue;
  const [original, praat] = [endsSec.original, endsSec.praat].map((ends) =>
    Math.min(...ends.map((end) => Math.abs(end - cue))),
  );
  if (!(Math.min(original, praat) <= ROUNDED_END_SEC)) return undefined;
  return praat < original ? 'praat' : 'original';
}

export interface AudioInfo {
  readonly durationSec: number;
  readonly sampleRate: number;
  readonly channelCount: number;
  /** Set when only a part could be decoded, as with a truncated file: the cause in plain words. */
  readonly damage?: string;
  readonly mp3?: Mp3Timing;
}

/** All that is computed from one channel of a recording. It never depends on labels. */
export interface Acoustics {
  readonly info: AudioInfo;
  readonly pitch: PitchTrack;
  /** Frame energy in dB relative to full scale. */
  readonly energyDb: Float32Array;
  /** CEPSTRA_PER_FRAME MFCCs a frame, without deltas; only when they were asked for. */
  readonly cepstra?: Float32Array;
}
