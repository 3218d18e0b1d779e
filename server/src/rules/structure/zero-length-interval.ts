import type { Tier } from '../../textgrid/grid';
import type { Fix } from '../rule';
import { spreadOr } from './spread';
import { nameOf, placeOf, tierRule } from './tier-rule';

export const zeroLengthInterval = tierRule({
  id: 'zero-length-interval',
  severity: 'error',
  why: 'Of intervals that share a start, Praat silently keeps the first. So an interval without length costs the real one after it. One that costs nothing gets a warning.',
  fix: 'Deletes the interval if it has no label (safe), and otherwise gives it 1 ms (unsafe).',
  *check(context) {
    const { tier, order, sharedStarts } = context;
    if (tier.kind === 'point') return;
    const groups = new Map(sharedStarts.map((group) => [tier.starts[group[0]], group]));
    for (const item of order) {
      if (tier.starts[item] !== tier.ends[item]) continue;
      const group = groups.get(tier.starts[item]) ?? [item];
      const isEmpty = tier.labels[item] === '';
      if (isEmpty && tier.start === tier.end && tier.labels.length === 1) continue;
      let outcome = 'Praat can neither show nor select it';
      if (group[0] !== item)
        outcome = `Praat will drop it${isEmpty ? '' : `, with its label ${nameOf(tier, item)}`}`;
      else if (group.length > 1) outcome = `Praat will drop ${namesOf(tier, group.slice(1))}`;

      const remove: Fix = {
        title: isEmpty ? 'Delete the interval' : 'Delete the interval and its label',
        isSafe: isEmpty,
        changes: [{ kind: 'removeItem', tier: tier.index, item }],
      };
      yield {
        ...placeOf(tier, item),
        span: tier.endSpan(item),
        message: `This interval has no length: ${outcome}`,
        severity: group.length > 1 ? undefined : 'warning',
        fixes: () =>
          isEmpty ? [remove] : spreadOr(remove, 'Give the interval a duration', context, group, item),
      };
    }
  },
});

const MOST_NAMED = 3;

function namesOf(tier: Tier, items: readonly number[]): string {
  const names = items.slice(0, MOST_NAMED).map((item) => nameOf(tier, item));
  if (items.length === 1)
    return `the next interval, ${tier.labels[items[0]] === '' ? 'which is empty' : names[0]}`;
  return `the next ${items.length} intervals, ${names.join(', ')}${items.length > MOST_NAMED ? '…' : ''}`;
}
