import { groupBy } from '../../base/collections';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { unsafeFix } from '../item-problem';
import { defineRule, type Problem } from '../rule';

export const duplicateTierName = defineRule({
  id: 'duplicate-tier-name',
  severity: 'warning',
  why: 'Praat keeps both tiers, but scripts and programs that find a tier by its name fail or take the wrong one.',
  fix: 'Adds a number to the later name (unsafe).',
  check({ grid: { tiers } }) {
    const names = new Set<string>();
    for (const tier of tiers) names.add(tier.name);
    if (names.size === tiers.length) return [];
    return [...groupBy(tiers, (tier) => tier.name).values()].flatMap((twins) => problemsOf(twins, names));
  },
});

function problemsOf([first, ...later]: Tier[], names: ReadonlySet<string>): Problem[] {
  let number = 1;
  return later.map((tier) => {
    const nameWith = (suffix: number): string => `${tier.name || 'tier'}_${suffix}`;
    do number++;
    while (names.has(nameWith(number)));
    const name = nameWith(number);
    return {
      span: tier.nameSpan,
      tier,
      message: `Tier ${first.index + 1} is also named ${mention(tier.name)}: Praat keeps both, but a search by name finds only one`,
      related: [{ span: first.nameSpan, message: 'The first tier of this name' }],
      fixes: () => [unsafeFix(`Rename to ${mention(name)}`, { kind: 'renameTier', tier: tier.index, name })],
    };
  });
}
