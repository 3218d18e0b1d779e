import { countOf } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { defineRule } from '../rule';
import type { CorpusContext } from './context';

export const tierMissing = defineRule<CorpusContext>({
  id: 'tier-missing',
  severity: 'info',
  why: 'At least 95% of the grids in the corpus have a tier of this name. Here it is absent, or goes by quite another name.',
  *check({ grid, inventory }) {
    for (const usual of inventory.departures(grid.tiers.map((tier) => tier.name)).missing) {
      const share = `${countOf(usual.grids, 'grid')} of ${inventory.gridCount}`;
      yield { span: grid.countSpan, message: `There is no tier ${mention(usual.name)}, which ${share} have` };
    }
  },
});
