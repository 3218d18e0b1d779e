import { UserError } from '../../base/errors';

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
  /** Blocks come in time order and may reach beyond the selection, and each lasts until the next. A stretch that cannot be decoded is left out. */
  read(selection: Selection): Iterable<Block> | AsyncIterable<Block>;
}

export function pickChannel(channels: readonly Float32Array[], channel?: number): Float32Array {
  if (channel !== undefined || channels.length === 1) return channels[channel ?? 0];
  const mixed = new Float32Array(channels[0].length);
  for (const samples of channels) {
    for (let i = 0; i < mixed.length; i++) mixed[i] += samples[i] / channels.length;
  }
  return mixed;
}

/** Describes a file that holds fewer samples than its header announces. */
export function truncation(found: number, announced: number, sampleRate: number): string | undefined {
  if (found >= announced) return undefined;
  const seconds = (samples: number): string => `${(samples / sampleRate).toFixed(2)} s`;
  return `the file is truncated: it holds ${seconds(found)} of the ${seconds(announced)} that its header announces`;
}

export function brokenHeader(format: string, fault: string): UserError {
  return new UserError(`The ${format} header is damaged: ${fault}.`);
}

export function unsupported(what: string): UserError {
  return new UserError(`${what} cannot be decoded. Convert the recording to PCM WAV or FLAC.`);
}
