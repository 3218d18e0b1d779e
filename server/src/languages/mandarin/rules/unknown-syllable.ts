import { mention } from '../../../textgrid/spelling';
import { atLabel, illegalLabel } from '../../../rules/item-problem';
import { defineRule } from '../../../rules/rule';
import { illegalItems, tiersFollowing } from '../../../rules/profiles/vocabulary';

export const unknownSyllable = defineRule({
  id: 'mandarin-unknown-syllable',
  severity: 'warning',
  why: "The tier's other labels are pinyin syllables with a tone digit, and this one is no syllable of Standard Mandarin, or lacks its tone.",
  fix: 'Changes it to the nearest syllable. Unsafe.',
  *check(context) {
    for (const { tier, vocabulary } of tiersFollowing(context, 'pinyin syllables')) {
      for (const item of illegalItems(tier, vocabulary)) {
        const label = tier.labels[item];
        // A word tier in pinyin joins syllables.
        const parts = label.match(/[^\s\d'-]+\d/g) ?? [];
        if (parts.length > 1 && /\d$/.test(label) && parts.every(vocabulary.isLegal)) continue;
        yield vocabulary.isLegal(label.replace(/\d*$/, '1'))
          ? atLabel(tier, item, `The syllable ${mention(label)} needs a tone from 1 to 5`)
          : illegalLabel(tier, item, 'is not a pinyin syllable', vocabulary.labels().keys());
      }
    }
  },
});
