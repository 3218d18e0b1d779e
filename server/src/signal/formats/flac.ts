import type { FLACDecoder } from '@wasm-audio-decoders/flac';
import type { ByteSource } from '../acoustics';
import { readHeader, viewOf } from './bytes';
import { type FlacStream, framesFrom, seekSample } from './flac-frames';
import {
  type Block,
  brokenHeader,
  pickChannel,
  type Recording,
  type Selection,
  truncation,
} from './recording';

const STREAM_INFO_BYTES = 34;
/** Headers and padding of a frame whose samples are stored verbatim. */
const FRAME_OVERHEAD_BYTES = 128;

interface DecoderState {
  readonly decoder: FLACDecoder;
  /** The decoder takes a frame that starts later than this for a fault, unless it is reset. After a fault it is -1. */
  latestStart: number;
}

/** A new decoder costs a full garbage collection, which is more than a sentence takes to decode. So one is kept. */
const spareDecoders: DecoderState[] = [];

/** @param signatureOffset Where "fLaC" stands. */
export function openFlac(source: ByteSource, signatureOffset: number): Recording {
  const info = parseStreamInfo(readHeader(source, signatureOffset + 8, STREAM_INFO_BYTES, 'FLAC'));
  const { sampleRate, channelCount, bitDepth, blockSize } = info;
  const verbatimBytes = Math.ceil((blockSize * channelCount * (bitDepth + 1)) / 8) + FRAME_OVERHEAD_BYTES;
  const stream: FlacStream = {
    source,
    firstFrameOffset: skipMetadata(source, signatureOffset + 4),
    blockSize,
    longestFrameBytes: Math.max(info.longestFrameBytes, verbatimBytes),
  };
  const found = endOfLastFrame(stream);
  return {
    sampleRate,
    channelCount,
    // An encoder that writes to a pipe announces no samples.
    sampleCount: Math.min(found, info.sampleCount || found),
    damage: truncation(found, info.sampleCount, sampleRate),
    read: (selection) => decode(stream, channelCount, selection),
  };
}

interface StreamInfo extends Pick<Recording, 'sampleRate' | 'channelCount' | 'sampleCount'> {
  readonly bitDepth: number;
  readonly blockSize: number;
  readonly longestFrameBytes: number;
}

export function parseStreamInfo(bytes: Uint8Array): StreamInfo {
  if (bytes.length < STREAM_INFO_BYTES) throw brokenHeader('FLAC', 'its stream information is incomplete');
  const view = viewOf(bytes);
  const packed = view.getUint32(10);
  return {
    blockSize: view.getUint16(2),
    longestFrameBytes: view.getUint32(6) & 0xffffff,
    sampleRate: packed >>> 12,
    channelCount: ((packed >> 9) & 7) + 1,
    bitDepth: ((packed >> 4) & 31) + 1,
    sampleCount: (packed & 15) * 2 ** 32 + view.getUint32(14),
  };
}

function skipMetadata(source: ByteSource, offset: number): number {
  for (let isLast = false; !isLast;) {
    const header = viewOf(readHeader(source, offset, 4, 'FLAC')).getInt32(0);
    if (header === 0) throw brokenHeader('FLAC', 'its metadata is blank');
    isLast = header < 0;
    offset += 4 + (header & 0xffffff);
  }
  return offset;
}

/** In samples. It looks ever further back, as tags or damage may follow that frame. */
function endOfLastFrame(stream: FlacStream): number {
  for (let back = stream.longestFrameBytes >> 2; ; back *= 2) {
    const offset = Math.max(stream.firstFrameOffset, stream.source.size - back);
    let end = 0;
    for (const { start, sampleCount } of framesFrom(stream, offset)) end = start + sampleCount;
    if (end > 0 || offset === stream.firstFrameOffset) return end;
  }
}

async function* decode(stream: FlacStream, channelCount: number, selection: Selection): AsyncIterable<Block> {
  const state = spareDecoders.pop() ?? (await newDecoder());
  const { decoder } = state;
  try {
    for (const { start, sampleCount, bytes } of framesFrom(stream, seekSample(stream, selection.from))) {
      if (start >= selection.to) return;
      if (start + sampleCount <= selection.from) continue;
      if (start > state.latestStart) await decoder.reset();
      state.latestStart = -1;
      const { channelData, samplesDecoded, bitDepth, errors } = await decoder.decodeFrames([bytes]);
      if (errors.length > 0 || channelData.length !== channelCount || samplesDecoded !== sampleCount)
        continue;
      state.latestStart = start + sampleCount;
      for (const samples of channelData) restoreScale(samples, bitDepth);
      yield { start, samples: pickChannel(channelData, selection.channel) };
    }
  } finally {
    if (spareDecoders.length === 0) spareDecoders.push(state);
    else decoder.free();
  }
}

async function newDecoder(): Promise<DecoderState> {
  const decoder = new (await import('@wasm-audio-decoders/flac')).FLACDecoder();
  await decoder.ready;
  return { decoder, latestStart: Infinity };
}

/** The decoder divides by the largest integer, not by a power of two. Undoing that makes FLAC equal to its WAV. */
function restoreScale(samples: Float32Array, bitDepth: number): void {
  const fullScale = 2 ** (bitDepth - 1);
  const step = 1 / fullScale;
  for (let i = 0; i < samples.length; i++) samples[i] = Math.floor(samples[i] * (fullScale - 1) + 0.5) * step;
}
