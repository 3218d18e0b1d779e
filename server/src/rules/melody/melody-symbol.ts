import { codeTier } from '../../melody/tiers';
import { codeFaults } from '../../melody/written-code';
import type { Tier } from '../../textgrid/grid';
import { atLabel } from '../item-problem';
import { onEach, type TextContext } from '../rule';

export const codeTiersOf = ({ grid, layout, config }: TextContext): Tier[] =>
  layout.roles.flatMap((roles) => codeTier(grid.tiers, roles, config) ?? []);

export const melodySymbol = onEach(codeTiersOf, {
  id: 'melody-symbol',
  severity: 'warning',
  why: 'A melody code holds a to z, A to Z, `=` and spaces, with a duration after every letter or after none. In a `.melody` file this is an `error`, as the line is left out of training.',
  *check(tier, { layout }) {
    for (const [item, label] of tier.labels.entries()) {
      const [fault] = layout.isPause(label) ? [] : codeFaults(label);
      if (fault) yield atLabel(tier, item, fault.message);
    }
  },
});
