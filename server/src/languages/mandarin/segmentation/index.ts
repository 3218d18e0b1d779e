// Cuts Chinese characters into the words of jieba's dictionary.
import { lazy } from '../../../base/collections';
import { hashText } from '../../../base/random';
import type { Entry, Segmentation } from '../../lexicon';
import { type Match, MAX_WORD_SYLLABLES, outsideScores, TOTAL_COUNT } from '../word-lattice';
import wordList from './generated/words';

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

export function segment(texts: readonly string[], isCutAfter: (index: number) => boolean): Segmentation {
  const candidates = texts.map((_text, from) => candidatesAt(texts, from, isCutAfter));
  const matches = candidates.flatMap((entries, from) =>
    entries.flatMap((entry, extra) => (entry ? [{ from, to: from + extra + 1, entry }] : [])),
  );
  const best = new Float64Array(texts.length + 1).fill(-Infinity, 1);
  const lastWords: Match<Entry>[] = [];
  for (const match of matches) {
    const { from, to, entry } = match;
    if (best[from] + entry.logProbability <= best[to]) continue;
    best[to] = best[from] + entry.logProbability;
    lastWords[to] = match;
  }
  const words: Match<Entry>[] = [];
  for (let to = texts.length; to > 0; to = lastWords[to].from) words.push(lastWords[to]);
  const outside = outsideScores(matches, texts.length);
  const edgeLogOdds = texts.map((_text, index) => {
    const logShare = Math.min(-1e-6, outside(index + 1, index + 1));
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
