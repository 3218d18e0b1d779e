import { memoise } from '../../prosody/memo';
import { type Pinyin, readPinyin, withoutErhua } from './pinyin';

/** A toneless syllable as dictionaries list it: without the r of erhua. */
export function spellingOf({ initial, final }: Pick<Pinyin, 'initial' | 'final'>): string {
  return initial + (initial !== '' && final === 'er' ? 'e' : withoutErhua(final));
}

/** The same for a dictionary's pinyin. What is no pinyin, such as "hng", stays as it is. */
export const respell = memoise((pinyin) => {
  const parts = readPinyin(pinyin);
  return parts ? spellingOf(parts) : pinyin;
});
