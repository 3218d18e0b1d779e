import type { TimeRange } from '../../base/units';
import type { Phone, Speech } from '../../prosody/speech';

/** What can be prominent: a syllable or, in a grid that shows none, a word. */
export interface Beat extends TimeRange {
  /** An index into the speech's words. */
  readonly word: number;
  /** How many beats of its word come before and after it. */
  readonly before: number;
  readonly after: number;
  readonly spelling: string;
  /** The Mandarin tone, or 0. */
  readonly tone: number;
  readonly onset: readonly Phone[];
  readonly nucleus?: Phone;
  readonly coda: readonly Phone[];
  readonly pauseAfterSec: number;
}

/** How far the neighbourhoods reach, in beats: about a phrase, and about a foot or two. */
export const [WIDE, NEAR] = [7, 3];

/** In time order. A word without a syllable of its own, such as French "l'", has no beat. */
export function beatsOf(speech: Speech): Beat[] {
  return speech.syllables.length > 0 ? ofSyllables(speech) : ofWords(speech);
}

/** For each beat, a statistic of the known values within `reach` beats of it, itself left out. */
export function surroundings(
  values: number[],
  reach: number,
  statistic: (near: number[]) => number,
): number[] {
  return values.map((_value, at) =>
    statistic(known([...values.slice(Math.max(0, at - reach), at), ...values.slice(at + 1, at + reach + 1)])),
  );
}

export function known(values: number[]): number[] {
  return values.filter((value) => !Number.isNaN(value));
}

export function highest(values: number[]): number {
  return values.reduce((a, b) => Math.max(a, b), values[0] ?? NaN);
}

export function minus(values: number[], others: number[]): number[] {
  return values.map((value, at) => value - others[at]);
}

function ofSyllables({ syllables, phones, words }: Speech): Beat[] {
  return syllables.flatMap((syllable, index) => {
    const { start, end, word, initial, final, text, tone, pauseAfterSec } = syllable;
    if (word < 0) return [];
    const own = phones
      .slice(syllable.phones.from, syllable.phones.to)
      .filter(({ kind }) => kind === 'speech');
    const vowel = own.findIndex(({ isNucleus }) => isNucleus);
    const at = vowel < 0 ? own.length - 1 : vowel;
    return {
      start,
      end,
      word,
      before: index - words[word].syllables.from,
      after: words[word].syllables.to - 1 - index,
      spelling: initial || final ? `${initial}|${final}` : text,
      tone: tone?.value ?? 0,
      onset: own.slice(0, at),
      nucleus: own.at(at),
      coda: own.slice(at + 1),
      pauseAfterSec,
    };
  });
}

function ofWords({ words }: Speech): Beat[] {
  return words.map(({ start, end, text }, word) => ({
    start,
    end,
    word,
    before: 0,
    after: 0,
    spelling: text.toLowerCase(),
    tone: 0,
    onset: [],
    nucleus: undefined,
    coda: [],
    pauseAfterSec: Math.max(0, (words.at(word + 1)?.start ?? Infinity) - end),
  }));
}
