import { countOf } from '../../base/units';
import { isSpeechRole } from '../../prosody/tier-names';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { atLabel, relabel } from '../item-problem';
import { allowedLabels } from '../labels/label-not-allowed';
import { isWellFormedTone } from '../profiles/tobi/labels';
import { vocabularyOf } from '../profiles/vocabulary';
import { defineRule, type TextContext } from '../rule';
import type { CorpusContext } from './context';

export const rareLabel = defineRule<CorpusContext>({
  id: 'rare-label',
  severity: 'warning',
  why: 'On a tier with a closed set of labels, one that is used at most three times and is a single slip from one ten times as common (`L++H*`, `narow`, `Focus`) is most likely a typo. A kind of slip that tells common labels apart, such as letter case in SAMPA, is not counted. Words, and tiers whose legal labels a profile or `intona.json` lists, are left out.',
  fix: 'Changes it to the common label. Unsafe.',
  *check(context) {
    for (const tier of context.grid.tiers) {
      const nearDuplicates = context.inventory.nearDuplicates(tier.name);
      if (nearDuplicates.size === 0 || !holdsFreeCodes(context, tier)) continue;
      for (const [item, label] of tier.labels.entries()) {
        const found = nearDuplicates.get(label);
        // Padding has a rule of its own.
        if (!found || /^[ \t]|[ \t]$/.test(label) || (label === label.trim() && isWellFormedTone(label)))
          continue;
        if (context.layout.isPause(label) || isOtherPhone(context, tier, label, found.common)) continue;
        const rare = `${mention(label)} is used ${found.count === 1 ? 'once' : countOf(found.count, 'time')}`;
        const message = `${rare} in the corpus, and ${mention(found.common)} ${countOf(found.commonCount, 'time')}`;
        yield { ...atLabel(tier, item, message), fixes: () => [relabel(tier, item, found.common)] };
      }
    }
  },
});

/** Every language has rare phones, and one more letter or another letter makes a phone of its own. */
function isOtherPhone({ layout }: TextContext, tier: Tier, label: string, common: string): boolean {
  const lettersOf = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\P{L}/gu, '');
  return layout.tiers[tier.index].role === 'phones' && lettersOf(label) !== lettersOf(common);
}

function holdsFreeCodes(context: TextContext, tier: Tier): boolean {
  const { role } = context.layout.tiers[tier.index];
  const isText = role === 'melody' || (role !== 'phones' && isSpeechRole(role));
  return !isText && !allowedLabels(context.config, tier.name) && !vocabularyOf(context, tier);
}
