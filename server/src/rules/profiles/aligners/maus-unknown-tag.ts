import { illegalLabel, labelsWhere } from '../../item-problem';
import { onEach } from '../../rule';
import { tiersIn } from '../vocabulary';

const SUGGESTED_TAGS = ['<p:>', '<usb>', '<nib>'];
/** `<p>` is a pause that the transcript asked for; a bare `<` or `>` is the silence at either end. */
const TAGS = [...SUGGESTED_TAGS, '<p>', '<', '>'];

/** In X-SAMPA, `_<` and `_>` mark implosives and ejectives, and `<\` is a consonant. */
const isUnknown = (label: string): boolean =>
  /^<[a-z]|^(?:p:|usb|nib)>$/i.test(label) && !TAGS.includes(label.trim());

export const mausUnknownTag = onEach(tiersIn('phones', 'maus'), {
  id: 'maus-unknown-tag',
  severity: 'warning',
  why: 'On a WebMAUS phone tier, `<p:>` is silence, `<usb>` human noise and `<nib>` other noise. A misspelt tag is counted as a phone.',
  fix: 'Changes it to the nearest tag. Unsafe.',
  *check(tier) {
    for (const [item] of labelsWhere(tier, isUnknown))
      yield illegalLabel(tier, item, 'is not a WebMAUS tag', SUGGESTED_TAGS);
  },
});
