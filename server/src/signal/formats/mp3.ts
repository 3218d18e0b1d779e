import type { ByteSource } from '../acoustics';
import { ReadAhead, tagAt, viewOf } from './bytes';
import { type Block, pickChannel, type Recording, type Selection, truncation } from './recording';

interface FrameHeader {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly sampleCount: number;
  readonly byteCount: number;
}

/** Kilobits a second by the header's index, from 1 (ISO/IEC 11172-3 and 13818-3). */
const BIT_RATES = {
  version1Layer2: [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
  version1Layer3: [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  version2: [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
};
const VERSION_1_SAMPLE_RATES = [44_100, 48_000, 32_000];
/** By the header's version field: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, NaN, 2, 1];
/** The lag of every decoder's filter bank, in samples. */
const DECODER_DELAY = 529;
/** A frame may draw on 511 bytes of earlier ones, which at the lowest bit rate are this many. */
const WARM_UP_FRAMES = 30;
const FRAMES_PER_BLOCK = 64;
/** How far into a file the first frame is looked for. */
const LONGEST_PREAMBLE_BYTES = 2 ** 14;

/** MPEG layers 2 and 3. They have no signature, so the result is undefined unless a run of frames is found. */
export function openMp3(source: ByteSource, afterTags: number): Recording | undefined {
  const reader = new ReadAhead(source);
  const firstOffset = findRun(reader, afterTags, afterTags + LONGEST_PREAMBLE_BYTES);
  const format = headerAt(reader, firstOffset);
  if (!format) return undefined;
  const { sampleRate, channelCount, sampleCount: frameSamples } = format;
  const summary = parseSummary(reader.read(firstOffset, format.byteCount));
  const { offsets, damage } = indexFrames(
    reader,
    source.size,
    firstOffset + (summary ? format.byteCount : 0),
    format,
  );
  const { delay = 0, padding = 0, frameCount = offsets.length } = summary ?? {};
  const found = Math.max(0, offsets.length * frameSamples - delay);
  const announced = Math.max(offsets.length, frameCount) * frameSamples - delay - padding;

  async function* read({ from, to, channel }: Selection): AsyncIterable<Block> {
    const { MPEGDecoder } = await import('mpg123-decoder');
    const decoder = new MPEGDecoder({ enableGapless: false });
    await decoder.ready;
    try {
      let frame = Math.max(0, Math.floor((from + delay) / frameSamples) - WARM_UP_FRAMES);
      let start = frame * frameSamples - delay;
      for (; frame < offsets.length && start < to; frame += FRAMES_PER_BLOCK) {
        const frames = offsets
          .slice(frame, frame + FRAMES_PER_BLOCK)
          .map((offset) => reader.read(offset, headerAt(reader, offset)?.byteCount ?? 0));
        const { channelData, samplesDecoded } = decoder.decodeFrames(frames);
        yield { start, samples: pickChannel(channelData.slice(0, channelCount), channel) };
        start += samplesDecoded;
      }
    } finally {
      decoder.free();
    }
  }

  const sampleCount = Math.max(0, Math.min(found, announced));
  return {
    sampleRate,
    channelCount,
    sampleCount,
    damage: damage ?? truncation(found, announced, sampleRate),
    read,
  };
}

function indexFrames(
  reader: ReadAhead,
  size: number,
  offset: number,
  format: FrameHeader,
): { offsets: number[]; damage?: string } {
  const offsets: number[] = [];
  let damage: string | undefined;
  const noteDamage = (fault: string): void => {
    damage ??= `${fault} at ${((offsets.length * format.sampleCount) / format.sampleRate).toFixed(2)} s`;
  };
  while (offset < size) {
    const header = headerAt(reader, offset);
    if (!header) {
      const isTag = /^(TAG|ID3|APE)/.test(tagAt(reader.read(offset, 3), 0));
      offset = findRun(reader, offset + 1, size);
      if (offset < size && !isTag) noteDamage('later times may be too early, because the file is damaged');
    } else if (header.sampleRate !== format.sampleRate || offset + header.byteCount > size) {
      noteDamage(
        header.sampleRate === format.sampleRate ? 'the file is truncated' : 'the sample rate changes',
      );
      break;
    } else {
      offsets.push(offset);
      offset += header.byteCount;
    }
  }
  return { offsets, damage };
}

/** The first offset where four like frames follow each other, which chance all but never brings about; or Infinity. */
function findRun(reader: ReadAhead, from: number, to: number): number {
  for (let offset = from; offset < to; offset++) {
    const first = headerAt(reader, offset);
    let [header, next, runLength] = [first, offset, 0];
    while (header && header.sampleRate === first?.sampleRate) {
      if (++runLength === 4) return offset;
      next += header.byteCount;
      header = headerAt(reader, next);
    }
  }
  return Infinity;
}

function headerAt(reader: ReadAhead, offset: number): FrameHeader | undefined {
  const bytes = reader.read(offset, 4);
  if (bytes.length < 4 || bytes[0] !== 0xff || bytes[1] < 0xe0) return undefined;
  const divisor = RATE_DIVISORS[(bytes[1] >> 3) & 3];
  const layer = 4 - ((bytes[1] >> 1) & 3);
  const version1Rates = layer === 2 ? BIT_RATES.version1Layer2 : BIT_RATES.version1Layer3;
  const bitRate = 1000 * (divisor === 1 ? version1Rates : BIT_RATES.version2)[(bytes[2] >> 4) - 1];
  const sampleRate = VERSION_1_SAMPLE_RATES[(bytes[2] >> 2) & 3] / divisor;
  const sampleCount = layer === 3 && divisor > 1 ? 576 : 1152;
  const byteCount = Math.floor((sampleCount * bitRate) / 8 / sampleRate) + ((bytes[2] >> 1) & 1);
  if ((layer !== 2 && layer !== 3) || Number.isNaN(byteCount)) return undefined;
  return { sampleRate, channelCount: bytes[3] >> 6 === 3 ? 1 : 2, sampleCount, byteCount };
}

/** The Xing frame holds no sound. LAME's addition to it counts the samples that the encoder added at each end. */
function parseSummary(
  frame: Uint8Array,
): { frameCount?: number; delay?: number; padding?: number } | undefined {
  const start = tagAt(frame, 0, 44).search(/Xing|Info/);
  if (start < 0 || start + 12 > frame.length) return undefined;
  const view = viewOf(frame);
  const flags = view.getUint32(start + 4);
  const frameCount = flags & 1 ? view.getUint32(start + 8) : undefined;
  const fieldSizes = [4, 4, 100, 4].filter((_, bit) => flags & (1 << bit));
  const addition = fieldSizes.reduce((offset, size) => offset + size, start + 8);
  if (addition + 24 > frame.length || frame[addition] === 0) return { frameCount };
  const counts = view.getUint32(addition + 20);
  const [delay, padding] = [(counts >> 12) & 0xfff, counts & 0xfff];
  return { frameCount, delay: delay + DECODER_DELAY, padding: Math.max(0, padding - DECODER_DELAY) };
}
