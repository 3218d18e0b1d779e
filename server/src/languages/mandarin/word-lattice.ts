// A unigram model of words: every way to read a run of syllables as a dictionary's entries, by forward-backward.
import { logAdd } from '../../base/numbers';
import type { Run } from '../../prosody/speech';

export const MAX_WORD_SYLLABLES = 4;
/** The dictionaries' counts come from about this many words. */
export const TOTAL_COUNT = 6e7;

export type Match<Entry> = Run & { readonly entry: Entry };

/**
 * Gives the log probability of all that lies outside a run, over that of the whole.
 * @param matches In the order of their starts.
 */
export function outsideScores(
  matches: readonly Match<{ readonly logProbability: number }>[],
  length: number,
): (from: number, to: number) => number {
  const [before, after] = [0, 1].map(() => new Float64Array(length + 1).fill(-Infinity));
  before[0] = after[length] = 0;
  for (const { from, to, entry } of matches)
    before[to] = logAdd(before[to], before[from] + entry.logProbability);
  for (const { from, to, entry } of matches.toReversed())
    after[from] = logAdd(after[from], after[to] + entry.logProbability);
  return (from, to) => before[from] + after[to] - after[0];
}
