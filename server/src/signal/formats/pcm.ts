import { lazy } from '../../base/collections';
import { clamp } from '../../base/numbers';
import pcmCode from '../../kernels/generated/pcm';
import { Kernel } from '../../kernels/load';
import type { ByteSource } from '../acoustics';
import { viewOf } from './bytes';
import {
  type Block,
  pickChannel,
  type Recording,
  type Selection,
  truncation,
  unsupported,
} from './recording';

export type Coding = 'signed' | 'unsigned' | 'float' | 'a-law' | 'mu-law';

/** Where and how a container stores its interleaved samples. */
export interface PcmLayout {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly coding: Coding;
  readonly bytesPerSample: number;
  readonly isLittleEndian: boolean;
  readonly dataOffset: number;
  /** Undefined where the writer never filled it in: the samples then run to the end of the file. */
  readonly dataBytes?: number;
}

type SampleReader = (view: DataView, offset: number, isLittleEndian: boolean) => number;

const BLOCK_BYTES = 2 ** 16;
/** Some programs write floats on the scale of 16-bit or 32-bit integers. Larger ones would overflow when squared. */
const LARGEST_FLOAT = 2 ** 31;

const READERS: Partial<Record<`${Coding} ${number}`, SampleReader>> = {
  'unsigned 1': (view, offset) => view.getUint8(offset) / 2 ** 7 - 1,
  'signed 1': (view, offset) => view.getInt8(offset) / 2 ** 7,
  'signed 2': (view, offset, isLittleEndian) => view.getInt16(offset, isLittleEndian) / 2 ** 15,
  'signed 3': (view, offset, isLittleEndian) =>
    isLittleEndian
      ? ((view.getInt16(offset + 1, true) << 8) | view.getUint8(offset)) / 2 ** 23
      : ((view.getInt16(offset) << 8) | view.getUint8(offset + 2)) / 2 ** 23,
  'signed 4': (view, offset, isLittleEndian) => view.getInt32(offset, isLittleEndian) / 2 ** 31,
  'signed 8': (view, offset, isLittleEndian) => Number(view.getBigInt64(offset, isLittleEndian)) / 2 ** 63,
  'float 4': (view, offset, isLittleEndian) => tame(view.getFloat32(offset, isLittleEndian)),
  'float 8': (view, offset, isLittleEndian) => tame(view.getFloat64(offset, isLittleEndian)),
  'a-law 1': (view, offset) => expandALaw(view.getUint8(offset)) / 2 ** 15,
  'mu-law 1': (view, offset) => expandMuLaw(view.getUint8(offset)) / 2 ** 15,
};

const pcmKernel = lazy(() => new Kernel<{ widen(...addressesAndCount: number[]): void }>(pcmCode));

export function openPcm(source: ByteSource, layout: PcmLayout): Recording {
  const { sampleRate, channelCount, coding, bytesPerSample, dataOffset } = layout;
  const readSample = READERS[`${coding} ${bytesPerSample}`];
  if (!readSample) throw unsupported(`Audio with ${8 * bytesPerSample}-bit ${coding} samples`);
  const stride = bytesPerSample * channelCount;
  const storedBytes = Math.max(0, source.size - dataOffset);
  const announced = Math.floor((layout.dataBytes ?? storedBytes) / stride);
  const sampleCount = Math.min(announced, Math.floor(storedBytes / stride));
  const isPlain = channelCount === 1 && coding === 'signed' && bytesPerSample === 2 && layout.isLittleEndian;

  function* read({ from, to, channel }: Selection, reader: SampleReader): Iterable<Block> {
    const blockSamples = Math.ceil(BLOCK_BYTES / stride);
    const wanted = channel === undefined ? Array.from({ length: channelCount }, (_, own) => own) : [channel];
    const buffers = wanted.map(() => new Float32Array(Math.min(blockSamples, to - from)));
    for (let start = from; start < to; start += blockSamples) {
      const bytes = source.read(dataOffset + start * stride, Math.min(blockSamples, to - start) * stride);
      const channels = buffers.map((buffer) => buffer.subarray(0, Math.floor(bytes.length / stride)));
      if (isPlain) channels[0].set(widen(bytes, channels[0].length));
      else channels.forEach((samples, at) => decode(viewOf(bytes), layout, reader, samples, wanted[at]));
      yield { start, samples: pickChannel(channels) };
    }
  }

  const damage = truncation(sampleCount, announced, sampleRate);
  return { sampleRate, channelCount, sampleCount, damage, read: (selection) => read(selection, readSample) };
}

/** Most speech is stored as 16-bit mono, for which this is several times faster than `decode`. */
function widen(bytes: Uint8Array, count: number): Float32Array {
  const kernel = pcmKernel();
  kernel.release();
  const [input, output] = [kernel.copyIn(bytes), kernel.reserve(4 * (count + 8))];
  kernel.exports.widen(input, output, count);
  return kernel.floats(output, count);
}

function decode(
  view: DataView,
  layout: PcmLayout,
  readSample: SampleReader,
  samples: Float32Array,
  channel: number,
): void {
  const { channelCount, bytesPerSample, isLittleEndian } = layout;
  const stride = bytesPerSample * channelCount;
  for (let i = 0, offset = channel * bytesPerSample; i < samples.length; i++, offset += stride)
    samples[i] = readSample(view, offset, isLittleEndian);
}

function tame(sample: number): number {
  return Number.isFinite(sample) ? clamp(sample, -LARGEST_FLOAT, LARGEST_FLOAT) : 0;
}

/** ITU-T G.711: a sign, three bits of exponent and four of mantissa, with every other bit inverted. */
function expandALaw(byte: number): number {
  const code = byte ^ 0x55;
  const exponent = (code >> 4) & 7;
  const mantissa = ((code & 15) << 4) + 8;
  const magnitude = exponent === 0 ? mantissa : (mantissa + 0x100) << (exponent - 1);
  return code & 0x80 ? magnitude : -magnitude;
}

/** ITU-T G.711: the same fields, with every bit inverted and a bias of 132. */
function expandMuLaw(byte: number): number {
  const code = ~byte;
  const magnitude = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return code & 0x80 ? -magnitude : magnitude;
}
