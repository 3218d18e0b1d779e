// From a transcript's text to its words, and to the ways in which each may be spoken.
import { getOrAdd, lazy } from '../../base/collections';
import type { Config } from '../../base/config';
import { declaredLanguage, detectPhoneSet, inferLanguage, LANGUAGE_IDS } from '../../languages';
import type { PhoneSet } from '../../languages/language';
import type { Lexicon } from '../../languages/lexicon';
import { SYMBOLS } from '../../languages/phone-sets';
import type { Unit } from '../../models/aligner/utterance';
import { isCommonPause, isNoise, readWritten } from '../../prosody/labels';
import { type Dictionary, keyOf, type Pronunciation } from './dictionary';
import type { SpokenWord, Variant } from './job';

/** What aligners write for a word whose phones they do not know. */
export const UNKNOWN_WORD = 'spn';
/** Each costs time, and more only let a word fit anything. */
const MOST_VARIANTS = 8;
const LEAST_PROBABILITY = 0.01;
/** So many transcripts, and words of each, tell a corpus's language and phone set. */
const SAMPLED = { transcripts: 200, words: 40, phones: 2000 };

/** Other languages have words that look like pinyin, but not nearly all, or not with so many of its full tones. */
const SPELT = { share: 0.9, tones: 3 };

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** A run of such characters that is longer than this is no single word. */
const LONGEST_SPACED_WORD = 4;
const SPEAKABLE = /[\p{L}\p{N}]/u;
const EDGE_PUNCTUATION = /^[^\p{L}\p{M}\p{N}]+|[^\p{L}\p{M}\p{N}]+$/gu;
/** A letter with its diacritics, length and tone, and any letter that is tied to it. */
const LETTER = /[\p{Ll}\p{Lu}\p{Lo}](?:[\u0361\u035c]\p{L}|(?![ˈˌ])[\p{M}\p{Lm}˥-˩])*/gu;

const segmenter = lazy(() => new Intl.Segmenter('zh', { granularity: 'word' }));

/** The words of a text as they are written, with their punctuation. Scripts without spaces are cut into words. */
export function wordsOf(text: string, dictionary?: Dictionary): string[] {
  return text
    .split(/[\s\u200b\ufeff]+/)
    .flatMap((token) => {
      const isRun = UNSPACED.test(token) && readWritten(token).text.length > LONGEST_SPACED_WORD;
      return isRun && !dictionary?.has(keyOf(token)) && !isNoise(token) ? segmented(token) : token;
    })
    .filter(
      (word) =>
        dictionary?.has(keyOf(word)) ||
        (SPEAKABLE.test(word) && !(/^[<{[]/.test(word) && isCommonPause(word))),
    );
}

function segmented(run: string): string[] {
  const words = [''];
  for (const { segment, isWordLike } of segmenter().segment(run)) {
    const last = words[words.length - 1];
    // The digit of a break mark belongs to the word before it.
    if (isWordLike && SPEAKABLE.test(last) && !last.endsWith('#')) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

export interface Pronouncer {
  /** Where the phones come from, in a few words. */
  readonly source: string;
  pronounce(words: readonly string[]): SpokenWord[];
  /** The words so far that the dictionary lacks, or that have no letters, and how often each came. */
  readonly missing: ReadonlyMap<string, number>;
}

/** @param transcripts The words of each utterance of a corpus. */
export async function pronouncerFor(
  transcripts: readonly (readonly string[])[],
  config: Config,
  dictionary?: Dictionary,
): Promise<Pronouncer> {
  const sample = transcripts.slice(0, SAMPLED.transcripts).map((words) => words.slice(0, SAMPLED.words));
  const { lexiconOf } = await import('../../languages/lexicons');
  const language = declaredLanguage(config) ?? languageOf(sample, config, lexiconOf);
  const read = lexiconOf(language).pronounce;
  const lookUp = dictionary && lookUpIn(dictionary);
  const inventory = new Set([...(dictionary?.values() ?? [])].flat().flatMap(({ phones }) => phones));
  const sampledPhones = sample.flatMap((words) =>
    lookUp
      ? words.flatMap((word) => lookUp(word)?.[0].phones ?? [])
      : (read?.(words) ?? []).flatMap((phones) => phones ?? []),
  );
  const phoneSet =
    sampledPhones.length > 0 ? detectPhoneSet(sampledPhones.slice(0, SAMPLED.phones)) : SYMBOLS;

  const missing = new Map<string, number>();
  const known = new Map<string, readonly Variant[]>();
  const variantsOf = (word: string, reading: string[] | undefined): readonly Variant[] => {
    const listed = lookUp?.(word);
    if (listed) return getOrAdd(known, `listed ${word}`, () => listedVariants(listed, phoneSet));
    if (isNoise(word)) return [unknownWord(['', '', ''])];
    const bare = readWritten(word).text.replace(EDGE_PUNCTUATION, '').toLowerCase();
    const letters = keyOf(bare).match(LETTER) ?? [];
    // A character that stands for a syllable or a word is no phone, and neither is a letter among pinyin's.
    const phones = reading ?? (read || /\p{sc=Han}/u.test(bare) ? [] : letters);
    const isUsable = phones.length > 0 && (!dictionary || phones.every((phone) => inventory.has(phone)));
    if (dictionary || !isUsable) missing.set(bare || word, (missing.get(bare || word) ?? 0) + 1);
    return getOrAdd(known, `${phones.join(' ')}\n${bare}`, () => [
      isUsable
        ? variantOf(phones, reading ? phoneSet : SYMBOLS)
        : unknownWord(letters.length > 0 ? letters : [...bare, '', '']),
    ]);
  };
  return {
    source: dictionary
      ? 'the dictionary'
      : read
        ? `what is known of ${language}`
        : 'the letters of the words',
    missing,
    pronounce(words) {
      const readings = read?.(words);
      return words.map((label, at) => ({ label, variants: variantsOf(label, readings?.[at]) }));
    },
  };
}

/** The language whose lexicon reads the transcripts: by their script, or as words that are spelt with its tones. */
function languageOf(
  transcripts: readonly (readonly string[])[],
  config: Config,
  lexiconOf: (id: string) => Lexicon,
): string {
  const grids = transcripts.map((words) => {
    const sample = { words, syllables: [], phones: [] };
    return { sample, many: () => ({ ...sample, tones: [] }) };
  });
  const isSpelt = (id: string): boolean => {
    const readings = lexiconOf(id).pronounce?.(transcripts.flat()) ?? [];
    const read = readings.filter((phones) => phones !== undefined);
    const tones = new Set(read.flat().flatMap((phone) => /[1-4]$/.exec(phone) ?? []));
    return (
      read.length >= SPELT.share * readings.length &&
      tones.size >= SPELT.tones &&
      !transcripts.flat().some((word) => UNSPACED.test(word))
    );
  };
  return inferLanguage(grids, config).languages.at(0)?.id ?? LANGUAGE_IDS.find(isSpelt) ?? '';
}

/** Finds a word as it is written, else without its punctuation, else in another case, else by its parts. */
function lookUpIn(dictionary: Dictionary): (word: string) => readonly Pronunciation[] | undefined {
  const folded = new Map(
    [...dictionary].map(([word, pronunciations]) => [word.toLowerCase(), pronunciations]),
  );
  const whole = (word: string): readonly Pronunciation[] | undefined => {
    const forms = [word, readWritten(word).text, readWritten(word).text.replace(EDGE_PUNCTUATION, '')].map(
      keyOf,
    );
    for (const form of forms) {
      const found =
        dictionary.get(form) ?? dictionary.get(form.toLowerCase()) ?? folded.get(form.toLowerCase());
      if (found) return found;
    }
    return undefined;
  };
  return (word) => {
    const found = whole(word);
    if (found) return found;
    const bare = keyOf(readWritten(word).text.replace(EDGE_PUNCTUATION, ''));
    // Compounds, and clitics that keep their apostrophe: "l'" and "'s".
    for (const seam of [/[-–—/]+|(?<=\p{sc=Han})/u, /-|(?<=')/, /-|(?=')/]) {
      const parts = bare.split(seam).map((part) => whole(part)?.[0].phones);
      if (parts.every((phones) => phones !== undefined)) return [{ phones: parts.flat(), probability: 1 }];
    }
    return undefined;
  };
}

function listedVariants(pronunciations: readonly Pronunciation[], phoneSet: PhoneSet): Variant[] {
  return pronunciations
    .toSorted((a, b) => b.probability - a.probability)
    .slice(0, MOST_VARIANTS)
    .map(({ phones, probability }) => ({
      ...variantOf(phones, phoneSet),
      cost: -Math.log(Math.max(LEAST_PROBABILITY, probability)),
    }));
}

function variantOf(labels: readonly string[], phoneSet: PhoneSet): Variant {
  const unitOf = (label: string): Unit => {
    const { base, manner } = phoneSet.classOf(label);
    return { symbol: base, class: isCommonPause(label) ? 'pause' : isNoise(label) ? 'unknown' : manner };
  };
  return { labels, units: labels.map(unitOf), cost: 0 };
}

/** It is aligned by the classes of its letters, which keeps its neighbours in place, and written as one phone. */
function unknownWord(letters: readonly string[]): Variant {
  return {
    units: letters.map((letter) => ({ symbol: UNKNOWN_WORD, class: SYMBOLS.classOf(letter).manner })),
    cost: 0,
  };
}
