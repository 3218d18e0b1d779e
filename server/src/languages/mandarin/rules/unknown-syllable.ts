import { illegalItems, vocabularyRule } from '../../../rules/profiles/vocabulary';
import { illegalPinyin } from './illegal-pinyin';

export const unknownSyllable = vocabularyRule('pinyin syllables', {
  id: 'mandarin-unknown-syllable',
  severity: 'warning',
  why: "The tier's other labels are pinyin syllables with a tone digit, and this one is no syllable of Standard Mandarin, or lacks its tone.",
  fix: 'Changes it to the nearest syllable. Unsafe.',
  *check({ tier, vocabulary }) {
    for (const item of illegalItems(tier, vocabulary)) {
      const label = tier.labels[item];
      // A word tier in pinyin joins syllables.
      const parts = label.match(/[^\s\d'-]+\d/g) ?? [];
      if (parts.length > 1 && /\d$/.test(label) && parts.every(vocabulary.isLegal)) continue;
      yield illegalPinyin(tier, item, vocabulary, 'syllable', 'is not a pinyin syllable');
    }
  },
});
