import { mention } from '../../../textgrid/spelling';
import { atLabel, illegalLabel } from '../../../rules/item-problem';
import { allowedLabels } from '../../../rules/labels/label-not-allowed';
import { defineRule } from '../../../rules/rule';

const TONE_LETTER = /[˥-˩]/;
const PHONE_AND_CONTOUR = /^([^˥-˩]+)([˥-˩]+)$/;
/** Tones 1 to 4 and the neutral tones, in versions 2 and 3 of MFA's phone set. */
const CONTOURS = ['˥', '˥˥', '˧˥', '˨˩˦', '˥˩', '˦', '˧', '˨', '˩'];
/** A vowel, or a consonant that is marked as syllabic. */
const NUCLEUS = /[aeiouyæɐɑɔəɚɛɤɨɪɯʊʏɿʅ]|\u0329|\u030d/;
/** With more foreign contours than this, the tier holds another variety of Chinese. */
const MOST_FOREIGN = { count: 2, share: 0.1 };

export const toneLetters = defineRule({
  id: 'mandarin-tone-letters',
  severity: 'warning',
  why: "In MFA's Mandarin phone sets a tone is one of ˥ (or ˥˥), ˧˥, ˨˩˦ and ˥˩, or a single letter for the neutral tone. It follows the syllable's nucleus, never its onset or coda.",
  fix: 'Changes it to the nearest legal contour. Unsafe.',
  *check({ grid, layout, config }) {
    if (layout.language.id !== 'mandarin') return;
    for (const { phones } of layout.roles) {
      const tier = phones === undefined ? undefined : grid.tiers[phones];
      if (!tier?.labels.some((label) => TONE_LETTER.test(label)) || allowedLabels(config, tier.name))
        continue;
      const toned = tier.labels.flatMap((label, item) => {
        const [, phone, contour] = PHONE_AND_CONTOUR.exec(label.trim()) ?? [];
        return TONE_LETTER.test(label) ? [{ item, label, phone, contour }] : [];
      });
      const foreign = toned.filter(({ contour }) => !CONTOURS.includes(contour)).length;
      if (foreign > Math.max(MOST_FOREIGN.count, MOST_FOREIGN.share * toned.length)) continue;
      for (const { item, label, phone, contour } of toned) {
        if (phone === undefined) {
          yield atLabel(tier, item, `The tone letters of ${mention(label)} do not follow a phone`);
        } else if (!NUCLEUS.test(phone)) {
          yield atLabel(tier, item, `The tone of ${mention(label)} belongs on the syllable's nucleus`);
        } else if (!CONTOURS.includes(contour)) {
          const legal = CONTOURS.map((each) => phone + each);
          yield illegalLabel(tier, item, 'has no Mandarin tone', legal);
        }
      }
    }
  },
});
