// What toneless syllables say about their tones: every way to read them as dictionary words, weighted by frequency.
import { getOrAdd, lazy } from '../../base/collections';
import { logAdd } from '../../base/numbers';
import wordList from './generated/words';
import { respell } from './spelling';

const TONES = [1, 2, 3, 4, 5];
const MAX_WORD_SYLLABLES = 4;
/** The dictionary's counts come from about this many words. */
const TOTAL_COUNT = 6e7;
/** The count of any syllable with any tone as a word of its own, so that everything can be read. */
const UNLISTED_COUNT = 20;

interface Homophones {
  /** Each word's tones as digits, and its probability. */
  readonly words: { readonly tones: string; readonly probability: number }[];
  probability: number;
}

/** Words by their toneless syllables. */
const dictionary = lazy(() => {
  const homophones = new Map<string, Homophones>();
  for (const line of wordList.split('\n')) {
    const [syllables, tones, count] = line.split(':');
    const entry = getOrAdd(homophones, syllables.split(' ').map(respell).join(' '), () => ({
      words: [],
      probability: 0,
    }));
    entry.words.push({ tones, probability: Number(count) / TOTAL_COUNT });
    entry.probability += Number(count) / TOTAL_COUNT;
  }
  return homophones;
});

const UNLISTED: Homophones = {
  words: TONES.map((tone) => ({ tones: String(tone), probability: UNLISTED_COUNT / TOTAL_COUNT })),
  probability: (TONES.length * UNLISTED_COUNT) / TOTAL_COUNT,
};

/** For each of some syllables that follow each other, the probability of each citation tone, 1 to 5. */
export function lexicalTones(spellings: readonly string[]): number[][] {
  const matches = spellings.flatMap((_spelling, from) => matchesAt(spellings, from));
  const [before, after] = [0, 1].map(() => new Float64Array(spellings.length + 1).fill(-Infinity));
  before[0] = after[spellings.length] = 0;
  for (const { from, to, score } of matches) before[to] = logAdd(before[to], before[from] + score);
  for (const { from, to, score } of matches.toReversed())
    after[from] = logAdd(after[from], after[to] + score);

  const shares = spellings.map(() => TONES.map(() => 0));
  for (const { from, to, words } of matches) {
    const around = Math.exp(before[from] + after[to] - after[0]);
    for (const { tones, probability } of words) {
      for (let at = from; at < to; at++) shares[at][Number(tones[at - from]) - 1] += around * probability;
    }
  }
  return shares;
}

function matchesAt(
  spellings: readonly string[],
  from: number,
): (Pick<Homophones, 'words'> & { from: number; to: number; score: number })[] {
  const matches = [{ from, to: from + 1, words: UNLISTED.words, score: Math.log(UNLISTED.probability) }];
  for (let to = from + 1; to <= Math.min(spellings.length, from + MAX_WORD_SYLLABLES); to++) {
    const found = dictionary().get(spellings.slice(from, to).join(' '));
    if (found) matches.push({ from, to, words: found.words, score: Math.log(found.probability) });
  }
  return matches;
}
