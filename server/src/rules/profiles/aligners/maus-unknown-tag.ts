import { illegalLabel } from '../../item-problem';
import { defineRule } from '../../rule';

const SUGGESTED_TAGS = ['<p:>', '<usb>', '<nib>'];
/** `<p>` is a pause that the transcript asked for; a bare `<` or `>` is the silence at either end. */
const TAGS = [...SUGGESTED_TAGS, '<p>', '<', '>'];

export const mausUnknownTag = defineRule({
  id: 'maus-unknown-tag',
  severity: 'warning',
  why: 'On a WebMAUS phone tier, `<p:>` is silence, `<usb>` human noise and `<nib>` other noise. A misspelt tag is counted as a phone.',
  fix: 'Changes it to the nearest tag. Unsafe.',
  *check({ grid, layout }) {
    if (!layout.profiles.includes('maus')) return;
    for (const { phones } of layout.roles) {
      if (phones === undefined) continue;
      const tier = grid.tiers[phones];
      for (const [item, label] of tier.labels.entries()) {
        // In X-SAMPA, `_<` and `_>` mark implosives and ejectives, and `<\` is a consonant.
        if (!/^<[a-z]|^(?:p:|usb|nib)>$/i.test(label) || TAGS.includes(label.trim())) continue;
        yield illegalLabel(tier, item, 'is not a WebMAUS tag', SUGGESTED_TAGS);
      }
    }
  },
});
