import { isAscii } from '../../base/text';

import table from './trigraphs.json';

/** What Praat 6.3.07's "Convert to Unicode" makes of the two characters after a backslash. */
const CHARACTERS: ReadonlyMap<string, string> = new Map(Object.entries(table));

/** Praat skips an unknown triple whole, so `\\ct` holds no trigraph. */
const TRIPLE = /\\[^]{2}/g;

interface Trigraph {
  /** Its offset in the label. */
  readonly at: number;
  readonly text: string;
  readonly character: string;
}

export function trigraphsIn(label: string): Trigraph[] {
  if (!label.includes('\\')) return [];
  return Array.from(label.matchAll(TRIPLE)).flatMap(({ 0: text, index: at }) => {
    const character = characterOf(text);
    return character === undefined ? [] : [{ at, text, character }];
  });
}

/** The label as Praat draws it. */
export function withoutTrigraphs(label: string): string {
  return label.includes('\\') ? label.replace(TRIPLE, (text) => characterOf(text) ?? text) : label;
}

/** Converts all but the escapes of ASCII characters, such as `\% `, which mean something else when bare. */
export function withUnicodeLetters(label: string): string {
  return label.replace(TRIPLE, (text) => {
    const character = characterOf(text);
    return character !== undefined && !isAscii(character) ? character : text;
  });
}

/** Each trigraph, with its backslash, and the character outside ASCII that it stands for. */
export function allTrigraphs(): Map<string, string> {
  const letters = [...CHARACTERS].filter(([, character]) => !isAscii(character));
  return new Map(letters.map(([pair, character]) => [`\\${pair}`, character]));
}

function characterOf(triple: string): string | undefined {
  // A backslash, a character and a space stand for that character.
  return CHARACTERS.get(triple.slice(1)) ?? (/^\\[!-[\]-~] $/.test(triple) ? triple[1] : undefined);
}
