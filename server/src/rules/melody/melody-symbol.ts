import { codeTier } from '../../melody/tiers';
import { codeFaults } from '../../melody/written-code';
import { atLabel } from '../item-problem';
import { defineRule } from '../rule';

export const melodySymbol = defineRule({
  id: 'melody-symbol',
  severity: 'warning',
  why: 'A melody code holds a to z, A to Z, `=` and spaces, with a duration after every letter or after none. In a `.melody` file this is an `error`, as the line is left out of training.',
  *check({ grid, layout, config }) {
    for (const tier of layout.roles.flatMap((roles) => codeTier(grid.tiers, roles, config) ?? [])) {
      for (const [item, label] of tier.labels.entries()) {
        const [fault] = layout.isPause(label) ? [] : codeFaults(label);
        if (fault) yield atLabel(tier, item, fault.message);
      }
    }
  },
});
