// What toneless syllables say about their tones: every way to read them as dictionary words, weighted by frequency.
import { getOrAdd, lazy } from '../../base/collections';
import { logAdd } from '../../base/numbers';
import wordList from './generated/words';
import { respell } from './spelling';
import { type Match, MAX_WORD_SYLLABLES, outsideScores, TOTAL_COUNT } from './word-lattice';

const TONES = [1, 2, 3, 4, 5];
/** The count of any syllable with any tone as a word of its own, so that everything can be read. */
const UNLISTED_COUNT = 20;

interface Homophones {
  /** Each word's tones as digits, and its probability. */
  readonly words: { readonly tones: string; readonly probability: number }[];
  logProbability: number;
}

/** Words by their toneless syllables. */
const dictionary = lazy(() => {
  const homophones = new Map<string, Homophones>();
  for (const line of wordList.split('\n')) {
    const [syllables, tones, count] = line.split(':');
    const entry = getOrAdd(homophones, syllables.split(' ').map(respell).join(' '), () => ({
      words: [],
      logProbability: -Infinity,
    }));
    entry.words.push({ tones, probability: Number(count) / TOTAL_COUNT });
    entry.logProbability = logAdd(entry.logProbability, Math.log(Number(count) / TOTAL_COUNT));
  }
  return homophones;
});

const UNLISTED: Homophones = {
  words: TONES.map((tone) => ({ tones: String(tone), probability: UNLISTED_COUNT / TOTAL_COUNT })),
  logProbability: Math.log((TONES.length * UNLISTED_COUNT) / TOTAL_COUNT),
};

/** For each of some syllables that follow each other, the probability of each citation tone, 1 to 5. */
export function lexicalTones(spellings: readonly string[]): number[][] {
  const matches = spellings.flatMap((_spelling, from) => matchesAt(spellings, from));
  const outside = outsideScores(matches, spellings.length);
  const shares = spellings.map(() => TONES.map(() => 0));
  for (const { from, to, entry } of matches) {
    const around = Math.exp(outside(from, to));
    for (const { tones, probability } of entry.words) {
      for (let at = from; at < to; at++) shares[at][Number(tones[at - from]) - 1] += around * probability;
    }
  }
  return shares;
}

function matchesAt(spellings: readonly string[], from: number): Match<Homophones>[] {
  const matches = [{ from, to: from + 1, entry: UNLISTED }];
  for (let to = from + 1; to <= Math.min(spellings.length, from + MAX_WORD_SYLLABLES); to++) {
    const entry = dictionary().get(spellings.slice(from, to).join(' '));
    if (entry) matches.push({ from, to, entry });
  }
  return matches;
}
