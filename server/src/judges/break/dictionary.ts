// Cuts Chinese characters into the words of jieba's dictionary: a unigram model, read by Viterbi and forward-backward.
import { lazy } from '../../base/collections';
import { hashText } from '../../base/random';
import { logAdd } from '../../base/numbers';
import type { Run } from '../../prosody/speech';
import wordList from './generated/words';

const MAX_WORD_SYLLABLES = 4;
/** The dictionary's counts come from about this many words. */
const TOTAL_COUNT = 6e7;

export interface Entry {
  /** A hash of the part of speech, and of its first letter alone: all nouns, all verbs and so on. */
  readonly tag: number;
  readonly family: number;
  readonly logProbability: number;
}

export type Match = Run & { readonly entry: Entry };

export interface Segmentation {
  readonly words: readonly Match[];
  /** After each syllable, the log odds that a word ends there. */
  readonly edgeLogOdds: readonly number[];
  /** Every word that could be read, by its first syllable and then its length less one. */
  readonly candidates: readonly (readonly (Entry | undefined)[])[];
}

const UNLISTED: Entry = { tag: 0, family: 0, logProbability: -Math.log(TOTAL_COUNT) };

const dictionary = lazy(() => {
  const entries = new Map<string, Entry>();
  for (const line of wordList.split('\n')) {
    const [tag, log2Count, ...words] = line.split(' ');
    const logProbability = Math.LN2 * Number(log2Count) - Math.log(TOTAL_COUNT);
    const entry = { tag: hashText(tag) | 0, family: tag.charCodeAt(0), logProbability };
    for (const word of words) entries.set(word, entry);
  }
  return entries;
});

/**
 * @param texts Each syllable's simplified characters.
 * @param isCutAfter Whether punctuation keeps a word from going on.
 */
export function segment(texts: readonly string[], isCutAfter: (index: number) => boolean): Segmentation {
  const candidates = texts.map((_text, from) => candidatesAt(texts, from, isCutAfter));
  const matches = candidates.flatMap((entries, from) =>
    entries.flatMap((entry, extra) => (entry ? [{ from, to: from + extra + 1, entry }] : [])),
  );
  const [best, before, after] = [0, 1, 2].map(() => new Float64Array(texts.length + 1).fill(-Infinity));
  best[0] = before[0] = after[texts.length] = 0;
  const lastWords: Match[] = [];
  for (const match of matches) {
    const { from, to, entry } = match;
    before[to] = logAdd(before[to], before[from] + entry.logProbability);
    if (best[from] + entry.logProbability <= best[to]) continue;
    best[to] = best[from] + entry.logProbability;
    lastWords[to] = match;
  }
  for (const { from, to, entry } of matches.toReversed())
    after[from] = logAdd(after[from], after[to] + entry.logProbability);

  const words: Match[] = [];
  for (let to = texts.length; to > 0; to = lastWords[to].from) words.push(lastWords[to]);
  const edgeLogOdds = texts.map((_text, index) => {
    const logShare = Math.min(-1e-6, before[index + 1] + after[index + 1] - after[0]);
    return logShare - Math.log1p(-Math.exp(logShare));
  });
  return { words: words.reverse(), edgeLogOdds, candidates };
}

function candidatesAt(
  texts: readonly string[],
  from: number,
  isCutAfter: (index: number) => boolean,
): (Entry | undefined)[] {
  const entries: (Entry | undefined)[] = [dictionary().get(texts[from]) ?? UNLISTED];
  let word = texts[from];
  for (let last = from + 1; last < from + MAX_WORD_SYLLABLES; last++) {
    if (!word || !texts[last] || isCutAfter(last - 1)) break;
    entries.push(dictionary().get((word += texts[last])));
  }
  return entries;
}
