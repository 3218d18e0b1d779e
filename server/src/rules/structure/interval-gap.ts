import { formatMs } from '../../base/units';
import type { Tier } from '../../textgrid/grid';
import { isSameTime } from '../../textgrid/time-order';
import type { Fix } from '../rule';
import { bestSupportedFirst, type Settlement } from '../settle-times';
import { moveEdge, tierRule, type Joint, type TierContext } from './tier-rule';

export const intervalGap = tierRule({
  id: 'interval-gap',
  severity: 'warning',
  why: 'Praat does not fill time that no interval covers: it cannot be selected or labelled there, and is left out of every measurement on the tier.',
  fix: 'Inserts an empty interval (safe), or stretches a neighbour over the gap (unsafe).',
  *check(context) {
    const { grid, tier, joints } = context;
    if (tier.kind === 'interval' && tier.labels.length === 0 && tier.start < tier.end) {
      const { start, end } = tier;
      const outcome =
        grid.form === 'chronological'
          ? 'Praat leaves it so, and cannot edit it'
          : 'Praat gives it an empty one';
      const fixes = (): Fix[] => [fill(tier, start, end)];
      yield {
        span: tier.countSpan ?? tier.nameSpan,
        tier,
        start,
        end,
        message: `This tier has no intervals: ${outcome}`,
        fixes,
      };
    }
    for (const { left, right } of joints) {
      // Beyond the tier's own ends, nothing needs covering.
      const start = left.item === undefined ? left.time : Math.max(left.time, tier.start);
      const end = right.item === undefined ? right.time : Math.min(right.time, tier.end);
      if (!(start < end) || isSameTime(left.time, right.time) || tier.start > tier.end) continue;
      const isAtEnd = right.item === undefined;
      yield {
        span: isAtEnd ? left.span : right.span,
        tier,
        start: left.time,
        end: right.time,
        message: `${formatMs(right.time - left.time)} gap ${isAtEnd ? 'after' : 'before'} this interval`,
        fixes: () => fixesFor(context, { left, right }),
      };
    }
  },
});

function fill(tier: Tier, start: number, end: number): Fix {
  return {
    title: 'Insert an empty interval',
    isSafe: true,
    changes: [{ kind: 'insertItem', tier: tier.index, start, end, label: '' }],
  };
}

function fixesFor({ grid, tier, isSorted }: TierContext, { left, right }: Joint): Fix[] {
  // In an unsorted tier an interval has no right place: sorting comes first.
  if (!isSorted) return [];
  const stretches: Settlement[] = [];
  if (right.item !== undefined) {
    const title =
      left.item === undefined ? 'Start where the tier starts' : 'Start where the previous interval ends';
    stretches.push(moveEdge(grid, right, left, title));
  }
  if (left.item !== undefined) {
    const title =
      right.item === undefined
        ? 'End where the tier ends'
        : 'End the previous interval where this one starts';
    stretches.push(moveEdge(grid, left, right, title));
  }
  return [fill(tier, left.time, right.time), ...bestSupportedFirst(grid, [tier], stretches)];
}
