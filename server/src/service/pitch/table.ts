import { frameTime } from '../../signal/acoustics';

/** "86400.0025", a tab, "1000.00", a tab, "1" and a newline. */
const LONGEST_ROW_BYTES = 21;
const [TAB, NEWLINE, POINT, ZERO] = new TextEncoder().encode('\t\n.0');

/** A track as tab-separated text, with 0 for unvoiced. Digits are written one by one, as `toFixed` would take longer than the tracking. */
export function encodeF0Table(hz: Float32Array, doubtful?: Uint8Array): Uint8Array {
  const header = new TextEncoder().encode(`time_s\thz${doubtful ? '\tdoubtful' : ''}\n`);
  const bytes = new Uint8Array(header.length + hz.length * LONGEST_ROW_BYTES);
  bytes.set(header);
  let length = header.length;
  for (let frame = 0; frame < hz.length; frame++) {
    length = writeDecimal(bytes, length, Math.round(frameTime(frame) * 1e4), 4);
    bytes[length++] = TAB;
    if (hz[frame] > 0) length = writeDecimal(bytes, length, Math.round(hz[frame] * 100), 2);
    else bytes[length++] = ZERO;
    if (doubtful) {
      bytes[length++] = TAB;
      bytes[length++] = ZERO + doubtful[frame];
    }
    bytes[length++] = NEWLINE;
  }
  return bytes.subarray(0, length);
}

/** Writes a whole number whose last digits are decimals, and gives the offset after it. */
function writeDecimal(bytes: Uint8Array, offset: number, digits: number, decimalCount: number): number {
  let digitCount = 0;
  for (let rest = digits; rest > 0 || digitCount <= decimalCount; rest = (rest / 10) | 0) digitCount++;
  const end = offset + digitCount + 1;
  for (let cursor = end - 1, rest = digits; cursor >= offset; cursor--) {
    if (cursor === end - 1 - decimalCount) bytes[cursor--] = POINT;
    bytes[cursor] = ZERO + (rest % 10);
    rest = (rest / 10) | 0;
  }
  return end;
}
