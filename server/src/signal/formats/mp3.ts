import { sum } from '../../base/numbers';
import { type ByteSource, type ClockCue, clockFrom } from '../acoustics';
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
const LEAST_FRAME_BYTES = 24;
/** Praat decodes the Xing frame as silence, and skips this many samples whatever the frame says. */
const PRAAT_DELAY = 625;
/** In place of the offset of a frame that was destroyed. */
const LOST = -1;

/** MPEG layers 2 and 3. They have no signature, so the result is undefined unless a run of frames is found. */
export function openMp3(source: ByteSource, afterTags: number, cue?: ClockCue): Recording | undefined {
  const reader = new ReadAhead(source);
  const firstOffset = findRun(reader, afterTags, afterTags + LONGEST_PREAMBLE_BYTES);
  const format = headerAt(reader, firstOffset);
  if (!format) return undefined;
  const { sampleRate, channelCount, sampleCount: frameSamples } = format;
  const summary = parseSummary(reader.read(firstOffset, format.byteCount));
  const soundOffset = firstOffset + (summary ? format.byteCount : 0);
  const { offsets, damage } = indexFrames(reader, source.size, soundOffset, format, summary?.frameCount);
  const { delay: encoderDelay = 0, padding = 0, frameCount = offsets.length } = summary ?? {};
  const found = Math.max(0, offsets.length * frameSamples - encoderDelay);
  const announced = Math.max(offsets.length, frameCount) * frameSamples - encoderDelay - padding;
  const originalCount = Math.max(0, Math.min(found, announced));

  const praatDelay = PRAAT_DELAY - (summary ? frameSamples : 0);
  const praatCount = Math.max(0, (offsets.length - 1) * frameSamples - praatDelay);
  const endsSec = {
    original: [originalCount / sampleRate],
    praat: [praatCount / sampleRate, (praatCount + frameSamples) / sampleRate],
  };
  const clock = clockFrom(cue, endsSec) ?? 'original';
  const delay = clock === 'praat' ? praatDelay : encoderDelay;

  async function* read({ from, to, channel }: Selection): AsyncIterable<Block> {
    const { MPEGDecoder } = await import('mpg123-decoder');
    const decoder = new MPEGDecoder({ enableGapless: false });
    await decoder.ready;
    try {
      if (from < -delay) yield { start: 0, samples: new Float32Array(-delay) };
      let first = Math.max(0, Math.floor((from + delay) / frameSamples) - WARM_UP_FRAMES);
      for (; first < offsets.length && first * frameSamples - delay < to; first += FRAMES_PER_BLOCK) {
        const frames = offsets.slice(first, first + FRAMES_PER_BLOCK);
        const channels = Array.from(
          { length: channelCount },
          () => new Float32Array(frames.length * frameSamples),
        );
        // Each frame is put at its own time, so that one that gives no sound cannot move the later ones.
        frames.forEach((offset, frame) => {
          if (offset === LOST) return;
          const { channelData } = decoder.decodeFrame(
            reader.read(offset, headerAt(reader, offset)?.byteCount ?? 0),
          );
          channels.forEach((samples, own) =>
            samples.set(channelData[own].subarray(-frameSamples), frame * frameSamples),
          );
        });
        yield { start: first * frameSamples - delay, samples: pickChannel(channels, channel) };
      }
    } finally {
      decoder.free();
    }
  }

  return {
    sampleRate,
    channelCount,
    sampleCount: clock === 'praat' ? praatCount : originalCount,
    damage: damage ?? truncation(found, announced, sampleRate),
    mp3: { clock, praatLagSec: (encoderDelay - praatDelay) / sampleRate, endsSec },
    read,
  };
}

/** Bytes that are no frame, after so many that are. */
interface Gap {
  readonly frame: number;
  readonly byteCount: number;
}

function indexFrames(
  reader: ReadAhead,
  size: number,
  start: number,
  format: FrameHeader,
  announcedCount?: number,
): { offsets: number[]; damage?: string } {
  const offsets: number[] = [];
  const gaps: Gap[] = [];
  let [offset, frameBytes] = [start, 0];
  let ending: string | undefined;
  while (offset < size && !ending) {
    const header = headerAt(reader, offset);
    if (header?.sampleRate === format.sampleRate) {
      if (offset + header.byteCount > size) ending = 'the file is truncated';
      else offsets.push(offset);
      offset += header.byteCount;
      frameBytes += header.byteCount;
      continue;
    }
    const next = findRun(reader, offset, size);
    const isTag = /^(TAG|ID3|APE)/.test(tagAt(reader.read(offset, 3), 0));
    if (next < size && headerAt(reader, next)?.sampleRate !== format.sampleRate)
      ending = 'the sample rate changes';
    else if (next < size && !isTag) gaps.push({ frame: offsets.length, byteCount: next - offset });
    offset = next;
  }
  const seconds = (frames: number): string =>
    `${((frames * format.sampleCount) / format.sampleRate).toFixed(2)} s`;
  if (gaps.length === 0) return { offsets, damage: ending && `${ending} at ${seconds(offsets.length)}` };

  // The gaps' sizes tell how many frames they held, and the Xing frame's count tells it exactly unless the end is lost too.
  const gapBytes = sum(gaps.map(({ byteCount }) => byteCount));
  const missing = ending ? NaN : (announcedCount ?? NaN) - offsets.length;
  const lostCount =
    missing >= 0 && missing <= size / LEAST_FRAME_BYTES ? missing : (gapBytes * offsets.length) / frameBytes;
  let bytesSoFar = 0;
  const lostBefore = (): number => Math.round((lostCount * bytesSoFar) / gapBytes);
  const parts = gaps.map(({ frame, byteCount }, index) => {
    const before = lostBefore();
    bytesSoFar += byteCount;
    return Array<number>(lostBefore() - before)
      .fill(LOST)
      .concat(offsets.slice(frame, gaps.at(index + 1)?.frame));
  });
  return {
    offsets: [offsets.slice(0, gaps[0].frame), ...parts].flat(),
    damage: `the file is damaged: ${lostCount === missing ? '' : 'about '}${seconds(lostBefore())} of it, from ${seconds(gaps[0].frame)} on, cannot be decoded`,
  };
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
