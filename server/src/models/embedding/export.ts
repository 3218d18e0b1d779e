import { vectorAt, type Embedding } from './model';

const DECIMALS = 6;
const [LINE_FEED, SPACE, MINUS, POINT, ZERO] = Buffer.from('\n -.0');

/** The word2vec text format, to six decimals. Digits are written by hand: `toFixed` would add a third to the time of training. */
export function word2vecText(embedding: Embedding): Uint8Array {
  const { segments, dimensions, vectors } = embedding;
  const header = `${segments.length} ${dimensions}\n`;
  const largest = vectors.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const longestNumber = ` -${Math.ceil(largest)}.000000`.length;
  const text = Buffer.alloc(header.length + segments.join('\n').length + 1 + vectors.length * longestNumber);
  let length = text.write(header);
  segments.forEach((segment, row) => {
    length += text.write(segment, length);
    for (const value of vectorAt(embedding, row)) length = writeNumber(text, length, value);
    text[length++] = LINE_FEED;
  });
  return text.subarray(0, length);
}

/** Writes a space and a number, and gives the offset after it. */
function writeNumber(text: Uint8Array, offset: number, value: number): number {
  let millionths = Math.round(Math.abs(value) * 10 ** DECIMALS);
  let at = offset;
  text[at++] = SPACE;
  if (value < 0) text[at++] = MINUS;
  let end = at + 2 + DECIMALS;
  for (let limit = 10 ** (DECIMALS + 1); millionths >= limit; limit *= 10) end++;
  for (let place = end - 1; place >= at; place--) {
    if (place === end - 1 - DECIMALS) text[place--] = POINT;
    const rest = Math.floor(millionths / 10);
    text[place] = ZERO + millionths - 10 * rest;
    millionths = rest;
  }
  return end;
}
