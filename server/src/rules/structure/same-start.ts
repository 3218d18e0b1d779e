import type { Fix } from '../rule';
import { spreadOr } from './spread';
import { nameOf, placeOf, tierRule } from './tier-rule';

export const sameStart = tierRule({
  id: 'same-start',
  severity: 'error',
  why: 'Of two intervals with one start, or two points at one time, Praat silently keeps only the first.',
  fix: 'Deletes an exact copy (safe). Otherwise the longer interval starts where the shorter ends, or the point moves by 1 ms (unsafe).',
  *check(context) {
    const { tier, sharedStarts } = context;
    for (const group of sharedStarts) {
      const [first, ...others] = group.filter(
        (item) => tier.kind === 'point' || tier.ends[item] > tier.starts[item],
      );
      for (const item of others) {
        const isCopy = tier.ends[item] === tier.ends[first] && tier.labels[item] === tier.labels[first];
        const remove: Fix = {
          title: isCopy ? 'Delete the copy' : `Delete this ${tier.kind} and its label`,
          isSafe: isCopy,
          changes: [{ kind: 'removeItem', tier: tier.index, item }],
        };
        const relation = tier.kind === 'point' ? 'lies at the same time as' : 'has the same start as';
        yield {
          ...placeOf(tier, item),
          span: tier.startSpan(item),
          message: `This ${tier.kind} ${relation} ${nameOf(tier, first)}: Praat will drop ${tier.labels[item] === '' ? 'it' : nameOf(tier, item)}`,
          related: [{ span: tier.startSpan(first), message: `The ${tier.kind} that comes first` }],
          fixes: () =>
            isCopy ? [remove] : spreadOr(remove, 'Give each a time of its own', context, group, item),
        };
      }
    }
  },
});
