import { writeDecimal } from '../../base/digits';
import type { Embedding } from './model';

const DECIMALS = 6;
const [LINE_FEED, SPACE] = Buffer.from('\n ');

/** The word2vec text format, to six decimals. */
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
    for (let at = row * dimensions; at < (row + 1) * dimensions; at++) {
      text[length] = SPACE;
      length = writeDecimal(text, length + 1, vectors[at], DECIMALS);
    }
    text[length++] = LINE_FEED;
  });
  return text.subarray(0, length);
}
