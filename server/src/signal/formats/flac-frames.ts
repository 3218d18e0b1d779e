// Finds the frames of a FLAC stream (RFC 9639, section 9), so that decoding can start anywhere and skip damage.
import type { ByteSource } from '../acoustics';
import { ReadAhead, tagAt } from './bytes';

export interface FlacStream {
  readonly source: ByteSource;
  readonly firstFrameOffset: number;
  /** Samples in every frame but the last, where that is fixed. */
  readonly blockSize: number;
  readonly longestFrameBytes: number;
}

interface FlacFrame {
  readonly start: number;
  readonly sampleCount: number;
  readonly bytes: Uint8Array;
}

const LONGEST_HEADER_BYTES = 16;
const HEADER_CRC = crcTable(0x07, 8);
const FRAME_CRC = crcTable(0x8005, 16);
/** What a byte adds to the checksum after one more. */
const FRAME_CRC_AHEAD = FRAME_CRC.map((crc) => (crc << 8) ^ FRAME_CRC[crc >> 8]);

/** The intact frames from a byte offset on. */
export function* framesFrom(stream: FlacStream, offset: number): Generator<FlacFrame, undefined> {
  const reader = new ReadAhead(stream.source, 0);
  const windowBytes = stream.longestFrameBytes + LONGEST_HEADER_BYTES;
  while (offset < stream.source.size) {
    const bytes = reader.read(offset, windowBytes);
    const header = parseHeader(bytes, 0, stream.blockSize);
    const length = header && frameLength(bytes, bytes.length < windowBytes);
    if (length) yield { ...header, bytes: bytes.subarray(0, length) };
    const nextSync = length || bytes.indexOf(0xff, 1);
    offset += nextSync > 0 ? nextSync : Math.max(1, bytes.length);
  }
}

/** An offset at most a few frames before the one that holds a sample. */
export function seekSample(stream: FlacStream, sample: number): number {
  let [low, high] = [stream.firstFrameOffset, stream.source.size];
  while (sample > 0 && high - low > stream.longestFrameBytes) {
    const middle = Math.floor((low + high) / 2);
    const frame = framesFrom(stream, middle).next().value;
    if (frame && frame.start <= sample) low = middle;
    else high = middle;
  }
  return low;
}

/** Nothing stores a frame's length: it ends where its checksum fits and a frame, a tag or nothing follows. */
function frameLength(bytes: Uint8Array, reachesEnd: boolean): number {
  for (let length = nextZeroCrc(bytes, 0); length > 0; length = nextZeroCrc(bytes, length)) {
    const isTagNext = /^(TAG|ID3|APE)/.test(tagAt(bytes, length, 3));
    if (isTagNext || parseHeader(bytes, length, 0) || (reachesEnd && length === bytes.length)) return length;
  }
  return 0;
}

/** Where the checksum of the bytes from some place on is next 0; or 0. */
function nextZeroCrc(bytes: Uint8Array, from: number): number {
  // The bytes' own terms do not wait for the running checksum, so two at a time take hardly longer than one.
  for (let at = from, crc = 0; at < bytes.length; at += 2) {
    const first = (crc >> 8) ^ bytes[at];
    const rest = crc & 0xff;
    if (FRAME_CRC[first] === rest << 8) return at + 1;
    if (at + 1 === bytes.length) break;
    crc = FRAME_CRC_AHEAD[first] ^ FRAME_CRC[rest ^ bytes[at + 1]];
    if (crc === 0) return at + 2;
  }
  return 0;
}

function parseHeader(
  bytes: Uint8Array,
  offset: number,
  blockSize: number,
): Omit<FlacFrame, 'bytes'> | undefined {
  if (bytes[offset] !== 0xff || (bytes[offset + 1] & 0xfe) !== 0xf8) return undefined;
  const countsSamples = (bytes[offset + 1] & 1) === 1;
  const [sizeCode, rateCode] = [bytes[offset + 2] >> 4, bytes[offset + 2] & 15];
  let cursor = offset + 4;

  // The frame or sample number is coded like a UTF-8 character.
  const leadingOnes = Math.clz32(~(bytes[cursor] << 24));
  let position = bytes[cursor++] & (0x7f >> leadingOnes);
  for (let i = 1; i < leadingOnes; i++) position = position * 64 + (bytes[cursor++] & 0x3f);

  let sampleCount = sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
  if (sizeCode === 6) sampleCount = bytes[cursor++] + 1;
  if (sizeCode === 7) sampleCount = bytes[cursor++] * 256 + bytes[cursor++] + 1;
  if (rateCode >= 12) cursor += rateCode === 12 ? 1 : 2;

  const crc = bytes.subarray(offset, cursor).reduce((total, byte) => HEADER_CRC[total ^ byte], 0);
  if (sizeCode === 0 || rateCode === 15 || crc !== bytes[cursor]) return undefined;
  return { start: countsSamples ? position : position * blockSize, sampleCount };
}

function crcTable(polynomial: number, bits: number): Uint16Array {
  return Uint16Array.from({ length: 256 }, (_, byte) => {
    let crc = byte << (bits - 8);
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ ((crc >> (bits - 1)) & 1 ? polynomial : 0);
    return crc & ((1 << bits) - 1);
  });
}
