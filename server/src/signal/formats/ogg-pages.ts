// Finds the pages of an Ogg file (RFC 3533), so that decoding can start anywhere.
import { sum } from '../../base/numbers';
import type { ByteSource } from '../acoustics';
import { ReadAhead, tagAt, viewOf } from './bytes';

export interface OggPage {
  readonly offset: number;
  readonly byteCount: number;
  readonly headerBytes: number;
  /** Tells the streams of one file apart. */
  readonly serial: number;
  /** The count of samples up to the last packet that ends here, or -1 if none does. */
  readonly granule: number;
  /** How many packets end here. */
  readonly packetCount: number;
  readonly continuesPacket: boolean;
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

const FIXED_HEADER_BYTES = 27;
const CHECKSUM_AT = 22;
/** Ogg's CRC shifts left, so it is not the one in zlib. */
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

/** The pages up to the end of the file, or up to the first that is incomplete or damaged. */
export function findPages(source: ByteSource): OggPage[] {
  const reader = new ReadAhead(source);
  const pages: OggPage[] = [];
  for (let offset = 0; ;) {
    const bytes = reader.read(offset, FIXED_HEADER_BYTES + 255);
    if (bytes.length < FIXED_HEADER_BYTES || tagAt(bytes, 0) !== 'OggS') return pages;
    const headerBytes = FIXED_HEADER_BYTES + bytes[FIXED_HEADER_BYTES - 1];
    const byteCount = headerBytes + sum(bytes.subarray(FIXED_HEADER_BYTES, headerBytes));
    if (offset + byteCount > source.size) return pages;
    const view = viewOf(bytes);
    pages.push({
      offset,
      byteCount,
      headerBytes,
      serial: view.getUint32(14, true),
      granule: Number(view.getBigInt64(6, true)),
      packetCount: bytes.subarray(FIXED_HEADER_BYTES, headerBytes).filter((size) => size < 255).length,
      continuesPacket: (bytes[5] & 1) !== 0,
      isFirst: (bytes[5] & 2) !== 0,
      isLast: (bytes[5] & 4) !== 0,
    });
    offset += byteCount;
  }
}

export function isIntact(source: ByteSource, { offset, byteCount }: OggPage): boolean {
  const bytes = source.read(offset, byteCount);
  let crc = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = at >= CHECKSUM_AT && at < CHECKSUM_AT + 4 ? 0 : bytes[at];
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte];
  }
  return crc === viewOf(bytes).getInt32(CHECKSUM_AT, true);
}
