import { applyEdits, replace, type SpanEdit } from '../base/span';
import { BINARY_SIGNATURE } from '../protocol/conversion';
import { asBuffer, isBinary } from './binary-reader';
import { decodeText } from './encoding';
import { encodeText } from './file';
import { readPitchFile } from './pitch-file';
import { readHeader } from './reader/header';
import { Scanner } from './reader/scanner';
import { formatNumber } from './spelling';

/** Gives a point's new F0, which may be its old one; or undefined, to remove it. */
export type PointChange = (time: number, hz: number) => number | undefined;

const REAL_BYTES = 8;
const COUNT_BYTES = 4;
const POINT_NUMBER = /\[(\d+)\]/d;

/**
 * Changes and removes points of a PitchTier, in the form and the encoding that it has. The other points keep their
 * bytes, but for the numbers in their headings. Gives undefined for a Pitch, and throws UserError for anything else.
 */
export function editPitchTier(bytes: Uint8Array, change: PointChange): Uint8Array | undefined {
  readPitchFile(bytes);
  if (isBinary(bytes)) return editBinary(asBuffer(bytes), change);
  const { text, ...storing } = decodeText(bytes);
  const header = readHeader(text);
  if (!isTier(header.className ?? '')) return undefined;
  return encodeText(
    applyEdits(text, textEdits(new Scanner(text, header.end), change, header.className !== undefined)),
    storing,
  );
}

function isTier(className: string): boolean {
  return !/^Pitch\b/.test(className);
}

function textEdits(scanner: Scanner, change: PointChange, hasHeader: boolean): SpanEdit[] {
  // The start, the end and the count.
  for (let value = 0; hasHeader && value < 3; value++) scanner.next();
  const countSpan = scanner.span;
  const edits: SpanEdit[] = [];
  let [kept, removed] = [0, 0];
  while (scanner.next() === 'number') {
    const { gapStart, start, value: time } = scanner;
    scanner.next();
    const hz = change(time, scanner.value);
    if (hz === undefined) {
      edits.push({ start: gapStart, end: scanner.end, text: '' });
      removed++;
      continue;
    }
    kept++;
    const number =
      removed > 0 ? POINT_NUMBER.exec(scanner.text.slice(gapStart, start))?.indices?.[1] : undefined;
    if (number) edits.push({ start: gapStart + number[0], end: gapStart + number[1], text: String(kept) });
    if (!Object.is(hz, scanner.value)) edits.push(replace(scanner.span, formatNumber(hz)));
  }
  if (hasHeader && removed > 0) edits.push(replace(countSpan, String(kept)));
  return edits;
}

function editBinary(bytes: Buffer, change: PointChange): Uint8Array | undefined {
  const nameStart = BINARY_SIGNATURE.length + 1;
  const nameEnd = nameStart + bytes[nameStart - 1];
  if (!isTier(bytes.toString('latin1', nameStart, nameEnd))) return undefined;
  const countAt = nameEnd + 2 * REAL_BYTES;
  const head = Buffer.from(bytes.subarray(0, countAt + COUNT_BYTES));
  const points: Buffer[] = [];
  let at = head.length;
  for (let left = bytes.readInt32BE(countAt); left > 0; left--) {
    const point = Buffer.from(bytes.subarray(at, (at += 2 * REAL_BYTES)));
    const oldHz = point.readDoubleBE(REAL_BYTES);
    const hz = change(point.readDoubleBE(0), oldHz);
    if (hz === undefined) continue;
    if (!Object.is(hz, oldHz)) point.writeDoubleBE(hz, REAL_BYTES);
    points.push(point);
  }
  head.writeInt32BE(points.length, countAt);
  return Buffer.concat([head, ...points, bytes.subarray(at)]);
}
