import { melodiesOf } from '../../melody/melody';
import { codeFaults, updatedCode } from '../../melody/written-code';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import { atLabel, relabel } from '../item-problem';
import { defineRule, type TextContext } from '../rule';
import { codeTiersOf } from './melody-symbol';

export const melodyStale = defineRule<TextContext & { readonly takes: readonly Take[] }>({
  id: 'melody-stale',
  severity: 'hint',
  why: 'A melody code no longer matches the F0 of its interval: the code, a boundary, the recording or its PitchTier has changed since the code was written, or another release of Intona tracked the F0.',
  fix: 'Writes the code that the F0 has now.',
  *check(context) {
    const { layout, takes } = context;
    for (const tier of codeTiersOf(context)) {
      const owners = melodiesOf(takes).filter((melody) => melody.ownsTier(tier.index));
      if (tier.kind !== 'interval' || owners.length === 0) continue;
      for (const [item, label] of tier.labels.entries()) {
        if (label.trim() === '' || codeFaults(label).length > 0) continue;
        const range = { start: tier.starts[item], end: tier.ends[item] };
        const current = updatedCode(
          label,
          owners.map((melody) => melody.slopes(range)),
        );
        if (current === undefined || (label.length > 1 && layout.isPause(label))) continue;
        yield {
          ...atLabel(tier, item, staleMessage(current)),
          fixes: () => [relabel(tier, item, current, 'Update the melody code')],
        };
      }
    }
  },
});

export function staleMessage(current: string): string {
  return `The code no longer matches the audio, which ${current ? `gives ${mention(current)}` : 'has no F0 here'}`;
}
