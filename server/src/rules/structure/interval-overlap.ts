import { formatMs } from '../../base/units';
import { isSameTime } from '../../textgrid/time-order';
import type { Fix } from '../rule';
import { bestSupportedFirst } from '../settle-times';
import { moveEdge, nameOf, tierRule } from './tier-rule';

export const intervalOverlap = tierRule({
  id: 'interval-overlap',
  severity: 'error',
  why: 'Two intervals of one tier claim the same time. Praat keeps the overlap without a word, so that time is measured twice, and other programs refuse the file.',
  fix: 'Moves either edge onto the other (unsafe). The time that more of the other tiers have comes first.',
  *check({ grid, tier, joints }) {
    for (const { left, right } of joints) {
      if (left.item === undefined || right.item === undefined) continue;
      if (left.time < right.time || isSameTime(left.time, right.time)) continue;
      const ownEnd = tier.ends[right.item];
      const overlapEnd = Math.min(left.time, ownEnd);
      const amount =
        overlapEnd > right.time
          ? `overlaps ${nameOf(tier, left.item)} by ${formatMs(overlapEnd - right.time)}`
          : `lies inside ${nameOf(tier, left.item)}`;
      const fixes = (): Fix[] =>
        bestSupportedFirst(
          grid,
          [tier],
          [
            moveEdge(grid, left, right, 'End the earlier interval where this one starts'),
            ...(left.time < ownEnd
              ? [moveEdge(grid, right, left, 'Start where the earlier interval ends')]
              : []),
          ],
        );
      yield {
        span: right.span,
        tier,
        start: right.time,
        end: overlapEnd,
        message: `This interval ${amount}, and Praat keeps both as they are`,
        related: [{ span: left.span, message: 'The end of the earlier interval' }],
        fixes,
      };
    }
  },
});
