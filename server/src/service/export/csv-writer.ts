import { type Cell, csvField } from '../../base/csv';
import { writeDecimal } from '../../base/digits';
import { memoise } from '../../prosody/memo';

const CHUNK_BYTES = 256 * 1024;
const [COMMA, NEWLINE, ZERO] = Buffer.from(',\n0');
/** Most numbers have at most six decimals and fit 32 bits before the point. */
const MILLION = 1e6;
const LONGEST_NUMBER = 20;

/** A text as `CsvWriter.field` takes it. */
export const fieldBytes = memoise((text): Uint8Array => Buffer.from(csvField(text)));

/** Writes what `csvLine` would, as UTF-8 and several times faster, since it makes no strings. */
export class CsvWriter {
  rowCount = 0;
  private bytes = Buffer.allocUnsafe(2 * CHUNK_BYTES);
  private length = 0;

  get isFull(): boolean {
    return this.length >= CHUNK_BYTES;
  }

  cell(cell: Cell): void {
    if (typeof cell === 'number') this.number(cell);
    else this.text(String(cell ?? ''));
  }

  text(text: string): void {
    this.field(fieldBytes(text));
  }

  field(field: Uint8Array): void {
    const bytes = this.room(field.length + 1);
    let at = this.length;
    if (field.length > 16) bytes.set(field, at);
    else for (let index = 0; index < field.length; index++) bytes[at + index] = field[index];
    at += field.length;
    bytes[at] = COMMA;
    this.length = at + 1;
  }

  blanks(count: number): void {
    const bytes = this.room(count);
    for (let left = count; left > 0; left--) bytes[this.length++] = COMMA;
  }

  number(value: number): void {
    const size = Math.abs(value);
    if (!(size < 1e9 && Math.round(size * MILLION) / MILLION === size)) {
      const text = csvField(value);
      this.length += this.room(text.length).write(text, this.length, 'latin1');
      return this.blanks(1);
    }
    const bytes = this.room(LONGEST_NUMBER);
    const isWhole = Number.isInteger(value);
    let at = writeDecimal(bytes, this.length, value, isWhole ? 0 : 6);
    while (!isWhole && bytes[at - 1] === ZERO) at--;
    bytes[at] = COMMA;
    this.length = at + 1;
  }

  /** Call after at least one cell. */
  endRow(): void {
    this.bytes[this.length - 1] = NEWLINE;
    this.rowCount++;
  }

  /** What has been written since the last call. */
  take(): Uint8Array {
    const chunk = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.allocUnsafe(2 * CHUNK_BYTES);
    this.length = 0;
    return chunk;
  }

  private room(count: number): Buffer {
    if (this.length + count > this.bytes.length)
      this.bytes = Buffer.concat([this.bytes.subarray(0, this.length)], 2 * (this.length + count));
    return this.bytes;
  }
}
