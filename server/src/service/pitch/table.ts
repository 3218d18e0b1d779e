import { writeDecimal } from '../../base/digits';
import { frameTime } from '../../signal/acoustics';

/** "86400.0025", a tab, "1000.00", a tab, "1" and a newline. */
const LONGEST_ROW_BYTES = 21;
const [TAB, NEWLINE, ZERO] = new TextEncoder().encode('\t\n0');

/** A track as tab-separated text, with 0 for unvoiced. */
export function encodeF0Table(hz: Float32Array, doubtful?: Uint8Array): Uint8Array {
  const header = new TextEncoder().encode(`time_s\thz${doubtful ? '\tdoubtful' : ''}\n`);
  const bytes = new Uint8Array(header.length + hz.length * LONGEST_ROW_BYTES);
  bytes.set(header);
  let length = header.length;
  for (let frame = 0; frame < hz.length; frame++) {
    length = writeDecimal(bytes, length, frameTime(frame), 4);
    bytes[length++] = TAB;
    if (hz[frame] > 0) length = writeDecimal(bytes, length, hz[frame], 2);
    else bytes[length++] = ZERO;
    if (doubtful) {
      bytes[length++] = TAB;
      bytes[length++] = ZERO + doubtful[frame];
    }
    bytes[length++] = NEWLINE;
  }
  return bytes.subarray(0, length);
}
