import { CONFLICT_SUFFIX } from '../../textgrid/merge/conflict-tier';
import { mention } from '../../textgrid/spelling';
import type { Tier } from '../../textgrid/grid';
import { atLabel, atName } from '../item-problem';
import { defineRule, type Problem } from '../rule';

export const mergeConflict = defineRule({
  id: 'merge-conflict',
  severity: 'warning',
  why: 'Where two versions conflict, `intona merge` keeps ours in its tier and puts theirs in a tier of its own. Settle each place, then delete that tier.',
  check: ({ grid }) => grid.tiers.filter(({ name }) => name.endsWith(CONFLICT_SUFFIX)).flatMap(problemsOf),
});

function problemsOf(tier: Tier): Problem[] {
  const original = mention(tier.name.slice(0, -CONFLICT_SUFFIX.length));
  const ofItems = tier.labels.flatMap((label, item) =>
    label === '' ? [] : atLabel(tier, item, `Their version of tier ${original} has ${mention(label)} here`),
  );
  const message = `This tier holds their side of a merge conflict on tier ${original}: settle it, then delete the tier`;
  return [atName(tier, message), ...ofItems];
}
