// The ways in which any language's labels write tones.
import type { Span } from '../base/span';
import { memoise } from '../prosody/memo';
import type { ToneNotation } from './language';

export const TONE_LETTERS = /[˥˦˧˨˩]+/;
export const UNMARKED = 'unmarked';

/** Tone numbers (`si1`) and Chao's numbers (`si55`, `si⁵⁵`). After a Chinese character or a `#`, a digit is a break. */
const TONE_DIGITS = /(?<=[\p{Ll}\p{Lu}\p{Lm}\p{M}:~@][_-]?)[\d⁰¹²³⁴-⁹]{1,3}(?![\d⁰¹²³⁴-⁹])/u;

const DIACRITICS = new Map(
  Object.entries({
    acute: '\u0301',
    grave: '\u0300',
    macron: '\u0304',
    circumflex: '\u0302',
    caron: '\u030c',
    'double acute': '\u030b',
    'double grave': '\u030f',
    'macron-acute': '\u1dc4',
    'grave-macron': '\u1dc5',
    'macron-grave': '\u1dc6',
    'acute-macron': '\u1dc7',
    tilde: '\u0303',
    hook: '\u0309',
    dot: '\u0323',
  }),
);
/** Elsewhere a tilde marks a nasal vowel and a dot its quality, as the circumflex does here. */
export const VIETNAMESE_DIACRITICS = ['acute', 'grave', 'tilde', 'hook', 'dot'];
export const USUAL_DIACRITICS = [...DIACRITICS.keys()].slice(0, -3);

const VOWEL = '[aeiouɑɐɒæɛɜəǝɨɪɩɔøœɵɤʊʉɯʌʏɷαεηιουω]';
/** A letter that bears a tone in NFD: a vowel, a `y` that is no glide, or a nasal with a mark. */
const BEARER = `(?:${VOWEL}|(?<!${VOWEL}\\p{M}*)y(?!${VOWEL})|[ymnŋ](?=\\p{M}))\\p{M}*`;
const NUCLEI = new RegExp(`(?:${BEARER})+`, 'giu');

export const DIGITS = suffixNotation(TONE_DIGITS);
export const LETTERS = suffixNotation(TONE_LETTERS);

/** The notation that the names of some tones belong to. Declared names such as "H" may also end a label: `aH`, X-SAMPA's `a_H`. */
export function notationOf(names: readonly string[], isDeclared = false): ToneNotation {
  if (names.every((name) => TONE_LETTERS.test(name))) return LETTERS;
  if (names.some((name) => DIACRITICS.has(name))) return diacriticNotation(names);
  if (!isDeclared || !names.every((name) => /^[\p{Lu}\p{Lm}]+$/u.test(name))) return DIGITS;
  const longestFirst = names.toSorted((a, b) => b.length - a.length).join('|');
  return suffixNotation(new RegExp(`(?<=[\\p{Ll}\\p{M}ː:_-])(?:${longestFirst})`, 'u'));
}

function suffixNotation(mark: RegExp): ToneNotation {
  const everyMark = new RegExp(mark, `${mark.flags}g`);
  const withSeparator = new RegExp(`[_-]?${mark.source}`, everyMark.flags);
  return {
    read: (label) => mark.exec(label)?.[0],
    unmarked: () => undefined,
    strip: (label) => label.replace(withSeparator, ''),
    write(label, tone, tierLabels) {
      if (mark.test(label)) return label.replace(mark, tone);
      const example = tierLabels.find((other) => mark.test(other)) ?? '';
      return label.trimEnd() + (/[_-]$/.exec(example.slice(0, example.search(mark)))?.[0] ?? '') + tone;
    },
    split(label, count) {
      const ends = [...label.matchAll(everyMark)].map(({ 0: found, index }) => index + found.length);
      const isUntonedSyllable = ends.length === 0 && label.normalize('NFD').match(NUCLEI)?.length === 1;
      return spansTo(isUntonedSyllable ? [label.length] : ends, count);
    },
  };
}

/** Marks on vowels, composed or not. A vowel without one has a tone too. */
export function diacriticNotation(names: readonly string[]): ToneNotation {
  const nameOfMark = new Map(
    names.flatMap((name) => [...(DIACRITICS.get(name) ?? '')].map((mark) => [mark, name])),
  );
  const marks = new RegExp(`(?<=(?:${VOWEL}|[ymnŋ])\\p{M}*)(?:${[...nameOfMark.keys()].join('|')})`, 'giu');
  const strip = memoise((label) => label.normalize('NFD').replace(marks, '').normalize('NFC'));
  return {
    read: (label) => nameOfMark.get(label.normalize('NFD').match(marks)?.[0] ?? ''),
    unmarked: () => UNMARKED,
    strip,
    write(label, tone, tierLabels) {
      const [letters, mark] = [label.normalize('NFD'), DIACRITICS.get(tone) ?? ''];
      const old = letters.match(marks)?.[0];
      const written = old
        ? letters.replace(marks, mark)
        : letters.replace(new RegExp(BEARER, 'iu'), `$&${mark}`);
      const isComposed = (other: string): boolean => other === other.normalize('NFC');
      const example = [label, ...tierLabels].find(
        (other) => other.normalize('NFD') !== other.normalize('NFC'),
      );
      return written.normalize(isComposed(example ?? '') ? 'NFC' : 'NFD');
    },
    split(label, count) {
      const letters = [...label.matchAll(/\P{M}\p{M}*/gu)];
      // The label's own offset after each code unit of its NFD form.
      const offsets = letters.flatMap(({ 0: letter, index }) =>
        new Array<number>(letter.normalize('NFD').length).fill(index + letter.length),
      );
      const endsOf = (pattern: string): number[] =>
        [...label.normalize('NFD').matchAll(new RegExp(pattern, 'giu'))].map(
          ({ 0: found, index }) => offsets[index + found.length - 1],
        );
      // A long vowel or a diphthong is two tone-bearing units, or one.
      return spansTo(endsOf(BEARER), count) ?? spansTo(endsOf(`(?:${BEARER})+`), count);
    },
  };
}

function spansTo(ends: readonly number[], count: number): Span[] | undefined {
  return ends.length === count ? ends.map((end, at) => ({ start: ends[at - 1] ?? 0, end })) : undefined;
}
