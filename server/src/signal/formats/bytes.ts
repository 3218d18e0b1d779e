import type { ByteSource } from '../acoustics';
import { brokenHeader } from './recording';

export function memorySource(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** A signature or chunk name, one character a byte. */
export function tagAt(bytes: Uint8Array, offset: number, length = 4): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + length));
}

/** Reads a part of a header, which must be there in full. */
export function readHeader(source: ByteSource, offset: number, length: number, format: string): Uint8Array {
  if (offset + length > source.size)
    throw brokenHeader(format, 'the file is truncated before its first sample');
  return source.read(offset, length);
}

/** The offset after any ID3v2 tags, which taggers put before MP3 and FLAC data. */
export function skipId3(source: ByteSource): number {
  for (let offset = 0; ;) {
    const header = source.read(Math.min(offset, source.size), 10);
    if (header.length < 10 || tagAt(header, 0, 3) !== 'ID3') return Math.min(offset, source.size);
    const hasFooter = (header[5] & 0x10) !== 0;
    offset +=
      header.subarray(6).reduce((size, byte) => size * 128 + (byte & 0x7f), 0) + (hasFooter ? 20 : 10);
  }
}

/** Serves many small reads at rising offsets from a few large ones. */
export class ReadAhead {
  private start = 0;
  private bytes: Uint8Array = new Uint8Array();

  constructor(
    private readonly source: ByteSource,
    private readonly blockBytes = 2 ** 17,
  ) {}

  /** Fewer bytes come back at the end of the file. */
  read(offset: number, length: number): Uint8Array {
    const end = Math.min(offset + length, this.source.size);
    if (offset >= end) return new Uint8Array();
    if (offset < this.start || end > this.start + this.bytes.length) {
      this.start = offset;
      this.bytes = this.source.read(offset, Math.max(2 * length, this.blockBytes));
    }
    return this.bytes.subarray(offset - this.start, end - this.start);
  }
}
