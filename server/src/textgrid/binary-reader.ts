import { UserError } from '../base/errors';
import { BINARY_SIGNATURE } from '../protocol/conversion';

/** In place of a string's length, it announces UTF-16. */
export const WIDE_STRING = 0xffff;

export function isBinary(bytes: Uint8Array): boolean {
  return (
    bytes[0] === 0x6f && asBuffer(bytes).toString('latin1', 0, BINARY_SIGNATURE.length) === BINARY_SIGNATURE
  );
}

/** The same memory, with Buffer's methods. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The values of a binary Praat file, in turn: big-endian, with no padding. Throws UserError past the end. */
export class BinaryReader {
  private readonly bytes: Buffer;
  private offset = BINARY_SIGNATURE.length;

  constructor(bytes: Uint8Array) {
    this.bytes = asBuffer(bytes);
  }

  get bytesLeft(): number {
    return this.bytes.length - this.offset;
  }

  real(): number {
    return this.bytes.readDoubleBE(this.advance(8));
  }

  shortReal(): number {
    return this.bytes.readFloatBE(this.advance(4));
  }

  count(): number {
    return this.bytes.readInt32BE(this.advance(4));
  }

  shortCount(): number {
    return this.bytes.readUInt16BE(this.advance(2));
  }

  byte(): number {
    return this.bytes[this.advance(1)];
  }

  className(): string {
    return this.latin1(this.byte());
  }

  string(): string {
    const length = this.shortCount();
    if (length !== WIDE_STRING) return this.latin1(length);
    const codePoints = this.shortCount();
    const start = this.offset;
    for (let read = 0; read < codePoints; read++) {
      const isHighSurrogate = (this.shortCount() & 0xfc00) === 0xd800;
      if (isHighSurrogate) this.advance(2);
    }
    return Buffer.from(this.bytes.subarray(start, this.offset)).swap16().toString('utf16le');
  }

  private latin1(length: number): string {
    return this.bytes.toString('latin1', this.advance(length), this.offset);
  }

  private advance(size: number): number {
    if (size > this.bytesLeft)
      throw new UserError(`the binary data stop short, after ${this.bytes.length} bytes`);
    this.offset += size;
    return this.offset - size;
  }
}
