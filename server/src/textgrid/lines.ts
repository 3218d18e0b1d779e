// Lines in a text whose line ends may be LF, CRLF, CR or a mix.

export function isLineBreak(code: number): boolean {
  return code === 0x0a || code === 0x0d;
}

export function isBlank(code: number): boolean {
  return code === 0x20 || code === 0x09;
}

/** The offset of the first line break at or after `offset`, or the end of the text. */
export function endOfLine(text: string, offset: number): number {
  while (offset < text.length && !isLineBreak(text.charCodeAt(offset))) offset++;
  return offset;
}

/** The first offset from `offset` on that holds neither a space nor a tab. */
export function skipBlanks(text: string, offset: number): number {
  while (offset < text.length && isBlank(text.charCodeAt(offset))) offset++;
  return offset;
}

/** Where the run of spaces and tabs that ends at `offset` begins. */
export function skipBlanksBack(text: string, offset: number): number {
  while (offset > 0 && isBlank(text.charCodeAt(offset - 1))) offset--;
  return offset;
}

/** Where the line break that ends at `offset` begins; `offset` itself if there is none. */
export function skipLineBreakBack(text: string, offset: number): number {
  if (text[offset - 1] === '\n') offset--;
  else if (text[offset - 1] === '\r') return offset - 1;
  else return offset;
  // A text-mode write of CRLF on Windows leaves CR CR LF.
  for (let returns = 0; returns < 2 && text[offset - 1] === '\r'; returns++) offset--;
  return offset;
}

/** The line end of the first line. */
export function lineEndOf(text: string): string {
  return /\r?\n|\r(?!\r\n)/.exec(text)?.[0] ?? '\n';
}

/** The line that holds `offset`, counted from 1. For single messages: it reads the text up to there. */
export function lineNumberAt(text: string, offset: number): number {
  return (text.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}

/** The offset of each line. A native search finds them four times faster than a loop over the characters. */
export function lineStartsOf(text: string): Int32Array {
  const ends = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  // Room for lines of 16 characters, as a plain array that grows would leave much garbage.
  let [starts, count] = [new Int32Array(2 + (text.length >> 4)), 1];
  for (let at = ends.indexOf('\n'); at >= 0; at = ends.indexOf('\n', at + 1)) {
    if (count === starts.length) {
      const found = starts;
      starts = new Int32Array(3 * count);
      starts.set(found);
    }
    starts[count++] = at + 1;
  }
  return starts.subarray(0, count);
}
