import type { Embedding } from './model';

const DECIMALS = 6;
const MILLION = 1e6;
const [LINE_FEED, SPACE, MINUS, POINT, ZERO] = Buffer.from('\n -.0');

/** The word2vec text format, to six decimals. Digits are written by hand: `toFixed` would add a third to the time of training. */
export function word2vecText(embedding: Embedding): Uint8Array {
  const { segments, dimensions, vectors } = embedding;
  const header = `${segments.length} ${dimensions}\n`;
  let largest = 0;
  for (let at = 0; at < vectors.length; at++) largest = Math.max(largest, Math.abs(vectors[at]));
  const longestNumber = ` -${Math.ceil(largest)}.000000`.length;
  const text = Buffer.alloc(header.length + segments.join('\n').length + 1 + vectors.length * longestNumber);
  let length = text.write(header);
  segments.forEach((segment, row) => {
    length += text.write(segment, length);
    for (let at = row * dimensions; at < (row + 1) * dimensions; at++)
      length = writeNumber(text, length, vectors[at]);
    text[length++] = LINE_FEED;
  });
  return text.subarray(0, length);
}

/** Writes a space and a number, and gives the offset after it. */
function writeNumber(text: Buffer, offset: number, value: number): number {
  const millionths = Math.round(Math.abs(value) * MILLION);
  const whole = Math.floor(millionths / MILLION);
  let at = offset;
  text[at++] = SPACE;
  if (value < 0) text[at++] = MINUS;
  if (whole < 10) text[at++] = ZERO + whole;
  else at += text.write(String(whole), at);
  text[at] = POINT;
  for (
    let place = DECIMALS, rest = (millionths - whole * MILLION) | 0;
    place > 0;
    place--, rest = (rest / 10) | 0
  ) {
    text[at + place] = ZERO + (rest % 10);
  }
  return at + 1 + DECIMALS;
}
