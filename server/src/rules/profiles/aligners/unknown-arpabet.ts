import { illegalLabel } from '../../item-problem';
import { illegalItems, vocabularyRule } from '../vocabulary';

export const unknownArpabet = vocabularyRule('ARPAbet', {
  id: 'arpabet-unknown-phone',
  severity: 'warning',
  why: 'The other phones of this MFA or FAVE tier are ARPAbet, in which only vowels take a digit, and only 0, 1 or 2 for stress. Tools that look phones up will fail on this one or skip it.',
  fix: 'Changes it to the nearest ARPAbet phone. Unsafe.',
  *check({ tier, vocabulary }) {
    for (const item of illegalItems(tier, vocabulary)) {
      yield illegalLabel(tier, item, 'is not an ARPAbet phone', vocabulary.labels().keys());
    }
  },
});
