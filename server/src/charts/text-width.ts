/** Widths in ems, near enough to Helvetica's. The first pattern that fits a character counts. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uff60…]/u, 1],
  [/[ijlftrI .,:;!|'()[\]/-]/, 0.31],
  [/[mwMW%@]/, 0.88],
  [/\p{Lu}/u, 0.72],
];
const USUAL_WIDTH = 0.57;

/** A text's width as a multiple of its font size, where no font is at hand to measure it. */
export function widthInEms(text: string): number {
  let ems = 0;
  for (const character of text.trim())
    ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_WIDTH;
  return ems;
}
