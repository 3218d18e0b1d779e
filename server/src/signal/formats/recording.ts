import { UserError } from '../../base/errors';
import { mean } from '../../base/numbers';
import type { Mp3Timing } from '../acoustics';

/** Mono samples between -1 and 1. `start` counts samples from the start of the recording. */
export interface Block {
  readonly start: number;
  readonly samples: Float32Array;
}

/** Samples `from` up to `to` of one channel, counted from 0, or of the mean of all channels. */
export interface Selection {
  readonly from: number;
  readonly to: number;
  readonly channel?: number;
}

/** An opened audio file, of which only the headers have been read. */
export interface Recording {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly sampleCount: number;
  readonly damage?: string;
  readonly mp3?: Mp3Timing;
  /** Blocks come in time order and may reach beyond the selection, and each lasts until the next. A stretch that cannot be decoded is left out. */
  read(selection: Selection): Iterable<Block> | AsyncIterable<Block>;
}

/** Channels are in opposite phase where their sum keeps less than this share of their power. */
const LEFT_WHEN_CANCELLED = 0.25;
/** Fewer samples can cancel by chance. */
const FEWEST_TO_CANCEL = 64;

/** One channel, or the mean of all. A channel in opposite phase is turned over first. */
export function pickChannel(channels: readonly Float32Array[], channel?: number): Float32Array {
  if (channel !== undefined || channels.length === 1) return channels[channel ?? 0];
  const mixed = new Float32Array(channels[0].length);
  for (const samples of channels) {
    const share = (cancels(mixed, samples, 1 / channels.length) ? -1 : 1) / channels.length;
    for (let i = 0; i < mixed.length; i++) mixed[i] += share * samples[i];
  }
  return mixed;
}

/** Whether adding a channel would take away most of the sound, as when one lead of a microphone is wired the wrong way. */
function cancels(mixed: Float32Array, samples: Float32Array, share: number): boolean {
  let [product, power] = [0, 0];
  const [mixedOffset, offset] = [mean(mixed), mean(samples)];
  for (let i = 0; i < mixed.length; i++) {
    const old = mixed[i] - mixedOffset;
    const added = share * (samples[i] - offset);
    product += old * added;
    power += old * old + added * added;
  }
  return mixed.length >= FEWEST_TO_CANCEL && power + 2 * product < LEFT_WHEN_CANCELLED * power;
}

export const TRUNCATED = 'the file is truncated';

/** Describes a file that holds fewer samples than its header announces. */
export function truncation(found: number, announced: number, sampleRate: number): string | undefined {
  if (found >= announced) return undefined;
  const seconds = (samples: number): string => `${(samples / sampleRate).toFixed(2)} s`;
  return `${TRUNCATED}: it holds ${seconds(found)} of the ${seconds(announced)} that its header announces`;
}

export function brokenHeader(format: string, fault: string): UserError {
  return new UserError(`The ${format} header is damaged: ${fault}.`);
}

export function unsupported(what: string): UserError {
  return new UserError(`${what} cannot be decoded. Convert the recording to PCM WAV or FLAC.`);
}
