import { diffArrays } from 'diff';
import type { Span } from '../../base/span';
import { type Pinyin, readPinyin, splitTone, withoutErhua } from '../../languages/mandarin/pinyin';

/** Pairing takes quadratic time at worst. Read sentences have under 100 syllables. */
export const MAX_SENTENCE_LENGTH = 10_000;

const TEXT_TOKEN =
  /(?<character>\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|\p{N})|(?<mark>[#＃] ?\p{Nd}*)/gu;
/** DataBaker spells letters and English words in ARPAbet: `P IY1`. */
const PINYIN_TOKEN = /[A-Z]+[0-2]?(?![a-z])(?:[ ./]+[A-Z]+[0-2]?(?![a-z]))*|[^\s/]+/g;
const ER_SYLLABLE = /^(?:er|r)\d?$/;
const ERHUA_CHARACTER = /^[儿兒]$/;

/** Spans count from the start of the entry's text. */
export interface Token extends Span {
  readonly text: string;
}

/** A Chinese character, a digit or a run of letters. */
export interface Character extends Token {
  /** The break marks after it. There should be at most one. */
  readonly marks: Token[];
  /** Where its marks and punctuation end. */
  tailEnd: number;
}

export interface Sentence {
  readonly text: string;
  readonly id: Token;
  /** From after the id to the end of the first line. */
  readonly written: Span;
  readonly characters: readonly Character[];
  /** Marks that follow no character. */
  readonly leadingMarks: readonly Token[];
  /** Undefined where the second line is missing. */
  readonly pinyin?: readonly Token[];
}

/** A syllable with its characters: two for erhua. Either side may be missing. */
export interface Spoken {
  readonly characters: Character[];
  readonly pinyin?: Token;
}

export type Pair<A, B> = readonly [A, B] | readonly [A, undefined] | readonly [undefined, B];

export function readSentence(text: string): Sentence {
  const [head, indent, id] = /^([ \t]*)([\w.-]*)[ \t\u3000]*/.exec(text) ?? ['', '', ''];
  const firstLine = /^[^\r\n]*/.exec(text)?.[0] ?? '';
  const written = { start: head.length, end: Math.max(head.length, firstLine.trimEnd().length) };
  const characters: Character[] = [];
  const leadingMarks: Token[] = [];
  const line = firstLine.slice(written.start);
  for (const match of line.matchAll(TEXT_TOKEN)) {
    const start = written.start + match.index;
    const token = { start, end: start + match[0].length, text: match[0] };
    const last = characters.at(-1);
    if (match.groups?.mark !== undefined) (last?.marks ?? leadingMarks).push(token);
    else characters.push({ ...token, marks: [], tailEnd: written.end });
    if (last && last !== characters.at(-1)) last.tailEnd = start;
  }
  const second = text.slice(firstLine.length);
  const pinyin = Array.from(second.matchAll(PINYIN_TOKEN), ({ 0: token, index }) => ({
    start: firstLine.length + index,
    end: firstLine.length + index + token.length,
    text: token,
  }));
  return {
    text,
    id: { start: indent.length, end: indent.length + id.length, text: id },
    written,
    characters,
    leadingMarks,
    pinyin: pinyin.length > 0 ? pinyin : undefined,
  };
}

/** The level of a mark, however it is typed; empty if it has none. */
export function levelOf(mark: Token): string {
  return mark.text.normalize('NFKC').slice(1).trim();
}

/**
 * Pairs characters with pinyin through erhua, where 这儿 is `zher4` but 儿 may also be `er2`.
 * `canRead` knows the characters' readings, which places a missing or surplus syllable exactly.
 */
export function pairCharacters(
  { characters, pinyin = [] }: Sentence,
  canRead: (character: string, pinyin: string) => boolean = () => true,
): Spoken[] {
  const isEr = (token: Token | undefined): boolean => ER_SYLLABLE.test(token?.text ?? '');
  // With a syllable for every character, the 儿 in `wanr2 er2 zi5` is no suffix.
  const isOneForOne =
    characters.length === pinyin.length &&
    characters.every(({ text }, index) => !ERHUA_CHARACTER.test(text) || isEr(pinyin[index]));
  const parts = pinyin.flatMap((token) =>
    (hasErhua(token.text) && !isOneForOne ? [false, true] : [false]).map((isSuffix) => ({ token, isSuffix })),
  );
  const pairs = pairUp(
    characters,
    parts,
    ({ text }, { token, isSuffix }) =>
      ERHUA_CHARACTER.test(text) ? isSuffix || isEr(token) : !isSuffix && canRead(text, token.text),
    // Erhua is often spoken where no 儿 is written, so a suffix may be left over.
    (part) => part.isSuffix,
  );
  const spoken: Spoken[] = [];
  for (const [character, part] of pairs) {
    const own = character ? [character] : [];
    if (part?.isSuffix) spoken.at(-1)?.characters.push(...own);
    else spoken.push({ characters: own, pinyin: part?.token });
  }
  return spoken;
}

function hasErhua(pinyin: string): boolean {
  const { letters } = splitTone(pinyin);
  return letters !== 'r' && withoutErhua(letters) !== letters;
}

/** Whether two syllables are the same but for tone and erhua, in which phone sets differ. */
export function soundAlike(pinyin: string, other: Omit<Pinyin, 'tone'>): boolean {
  const own = readPinyin(pinyin.toLowerCase());
  const plain = (final: string): string => final.replace(/r$/, '').replace(/^io$/, 'iou');
  return own !== null && own.initial === other.initial && plain(own.final) === plain(other.final);
}

/** Pairs the items that match, in order, and then whatever lies between them one for one. */
export function pairUp<A, B>(
  left: readonly A[],
  right: readonly B[],
  matches: (a: A, b: B) => boolean,
  isOptional: (b: B) => boolean = () => false,
): Pair<A, B>[] {
  const indices = (items: readonly unknown[]): number[] => [...items.keys()];
  const runs = diffArrays(indices(left), indices(right), {
    comparator: (a, b) => matches(left[a], right[b]),
  });
  const pairs: Pair<A, B>[] = [];
  let [a, b, leftEnd, rightEnd] = [0, 0, 0, 0];
  const pairUnmatched = (): void => {
    for (; b < rightEnd; b++)
      pairs.push(a < leftEnd && !isOptional(right[b]) ? [left[a++], right[b]] : [undefined, right[b]]);
    for (; a < leftEnd; a++) pairs.push([left[a], undefined]);
  };
  for (const { added, removed, count } of runs) {
    if (!added && !removed) pairUnmatched();
    if (!added) leftEnd += count;
    if (!removed) rightEnd += count;
    if (!added && !removed) while (a < leftEnd) pairs.push([left[a++], right[b++]]);
  }
  pairUnmatched();
  return pairs;
}
