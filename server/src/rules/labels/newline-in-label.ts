import type { Tier } from '../../textgrid/grid';
import { atLabel, labelsWhere, relabel } from '../item-problem';
import { defineRule, type Fix } from '../rule';

export const newlineInLabel = defineRule({
  id: 'newline-in-label',
  severity: 'hint',
  why: 'Praat keeps a line break in a label, but many other readers stop at it and lose the rest.',
  fix: 'Trims line breaks at the ends of the label, and replaces those inside it with a space (unsafe).',
  *check({ grid }) {
    for (const tier of grid.tiers) {
      for (const [item] of labelsWhere(tier, (label) => label.includes('\n'))) {
        yield {
          ...atLabel(tier, item, 'This label holds a line break, at which many readers stop'),
          fixes: () => [joinLines(tier, item)],
        };
      }
    }
  },
});

function joinLines(tier: Tier, item: number): Fix {
  const lines = tier.labels[item]
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
  const title = lines.length > 1 ? 'Replace each line break with a space' : 'Trim the label';
  return relabel(tier, item, lines.join(' '), title);
}
