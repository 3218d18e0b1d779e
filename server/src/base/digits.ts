const [MINUS, POINT, ZERO] = new TextEncoder().encode('-.0');
const SCALES = [1, 10, 100, 1e3, 1e4, 1e5, 1e6];

/**
 * Writes a number below 2³¹ with up to six decimals, and gives the offset after it. For large tables, where `toFixed`
 * would take longer than finding the values.
 */
export function writeDecimal(bytes: Uint8Array, offset: number, value: number, decimals: number): number {
  const scaled = Math.round(Math.abs(value) * SCALES[decimals]);
  const whole = (scaled / SCALES[decimals]) | 0;
  if (value < 0) bytes[offset++] = MINUS;
  let point = offset + 1;
  for (let bound = 10; bound <= whole; bound *= 10) point++;
  writeDigits(bytes, offset, point, whole);
  if (decimals === 0) return point;
  bytes[point] = POINT;
  writeDigits(bytes, point + 1, point + 1 + decimals, (scaled - whole * SCALES[decimals]) | 0);
  return point + 1 + decimals;
}

function writeDigits(bytes: Uint8Array, from: number, to: number, whole: number): void {
  for (let at = to - 1, rest = whole; at >= from; at--, rest = (rest / 10) | 0)
    bytes[at] = ZERO + (rest % 10);
}
