import type { Config } from '../../base/config';
import { withoutSpeaker } from '../../corpus/tier-names';
import { mention } from '../../textgrid/spelling';
import { illegalLabel, labelsWhere } from '../item-problem';
import { defineRule } from '../rule';

export const labelNotAllowed = defineRule({
  id: 'label-not-allowed',
  severity: 'warning',
  why: '`labels.allowed` in `intona.json` lists the legal labels of a tier, and this one is not among them. The empty label is always legal, and a list for `words` also covers `Ann - words`.',
  fix: 'Changes it to the nearest legal label. Unsafe.',
  *check({ grid, config }) {
    if (!config.labels?.allowed) return;
    for (const tier of grid.tiers) {
      const allowed = allowedLabels(config, tier.name);
      if (!allowed) continue;
      const legal = new Set(allowed.map((label) => label.normalize())).add('');
      // Padding and normalisation have rules of their own.
      for (const [item] of labelsWhere(
        tier,
        (label) => !legal.has(label.trim().normalize()) && !legal.has(label),
      )) {
        yield {
          ...illegalLabel(tier, item, `is not allowed on tier ${mention(tier.name)}`, allowed),
          label: undefined,
        };
      }
    }
  },
});

/** The list in `intona.json` for a tier. It takes the place of any profile's. */
export function allowedLabels(config: Config, tierName: string): readonly string[] | undefined {
  const lists = config.labels?.allowed;
  if (!lists) return undefined;
  const name = [tierName, withoutSpeaker(tierName)].find((candidate) => Object.hasOwn(lists, candidate));
  return name === undefined ? undefined : lists[name];
}
