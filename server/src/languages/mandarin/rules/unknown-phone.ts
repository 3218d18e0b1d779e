import { illegalItems, vocabularyRule } from '../../../rules/profiles/vocabulary';
import { illegalPinyin } from './illegal-pinyin';

export const unknownPhone = vocabularyRule('pinyin phones', {
  id: 'mandarin-unknown-phone',
  severity: 'warning',
  why: "The tier's other phones are pinyin initials, and finals with a tone digit (1 to 4; 5 or 0 for neutral). The spellings of CSMSC, AISHELL and MFA all pass, as do erhua and English in capitals.",
  fix: 'Changes it to the nearest legal phone. Unsafe.',
  *check({ tier, vocabulary }) {
    for (const item of illegalItems(tier, vocabulary)) {
      yield illegalPinyin(tier, item, vocabulary, 'final', 'is not a pinyin initial or toned final');
    }
  },
});
