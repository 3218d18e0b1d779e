import { countOf } from '../../base/units';
import { withoutSpeaker } from '../../corpus/tier-names';
import { mention } from '../../textgrid/spelling';
import { atName, unsafeFix } from '../item-problem';
import { defineRule } from '../rule';
import type { CorpusContext } from './context';

export const tierNameVariant = defineRule<CorpusContext>({
  id: 'tier-name-variant',
  severity: 'warning',
  why: 'Most grids of the corpus spell this tier name in another way (`Tones`, `tone`), so a script that looks the tier up by name misses this grid.',
  fix: 'Renames the tier. Unsafe.',
  *check({ grid, inventory }) {
    const { variants } = inventory.departures(grid.tiers.map((tier) => tier.name));
    for (const tier of grid.tiers) {
      const usual = variants.find(({ name }) => name === withoutSpeaker(tier.name))?.usual;
      if (!usual) continue;
      const name = tier.name.trim().replace(withoutSpeaker(tier.name), () => usual.name);
      const share = `${countOf(usual.grids, 'grid')} of ${inventory.gridCount}`;
      yield {
        ...atName(tier, `Tier ${mention(tier.name)} is named ${mention(usual.name)} in ${share}`),
        fixes: () => [
          unsafeFix(`Rename it ${mention(name)}`, { kind: 'renameTier', tier: tier.index, name }),
        ],
      };
    }
  },
});
