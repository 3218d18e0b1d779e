import { formatNumber } from '../../textgrid/spelling';
import { isSameTime } from '../../textgrid/time-order';
import type { Fix } from '../rule';
import { copyTime, tierRule, type Edge, type TierContext } from './tier-rule';

export const roundingNoise = tierRule({
  id: 'rounding-noise',
  severity: 'warning',
  why: 'Praat compares times exactly. Two edges that differ only by rounding, such as 0.3 and 0.30000000000000004, make a hairline gap or overlap and not one boundary.',
  fix: 'Writes one of the two times in both places: the rounder one, or that of the tier.',
  *check(context) {
    const { tier, joints } = context;
    for (const { left, right } of joints) {
      if (!isSameTime(left.time, right.time)) continue;
      const [own, other] = right.item === undefined ? [left, right] : [right, left];
      const otherName =
        other.item === undefined
          ? `the tier's ${other === left ? 'start' : 'end'}`
          : 'the end of the previous interval';
      yield {
        span: own.span,
        tier,
        start: own.time,
        end: own.time,
        message: `${formatNumber(own.time)} differs from ${otherName}, ${formatNumber(other.time)}, only by rounding: to Praat that is ${left.time < right.time ? 'a gap' : 'an overlap'}`,
        related: [{ span: other.span, message: 'The other time' }],
        fixes: () => fixesFor(context, left, right),
      };
    }
  },
});

function fixesFor({ grid, tier }: TierContext, left: Edge, right: Edge): Fix[] {
  const canMoveLeft = left.item !== undefined && tier.starts[left.item] < right.time;
  const canMoveRight = right.item !== undefined && tier.ends[right.item] > left.time;
  if (!canMoveLeft && !canMoveRight) return [];
  const isRightRounder = formatNumber(right.time).length < formatNumber(left.time).length;
  const [from, to] = canMoveLeft && (isRightRounder || !canMoveRight) ? [right, left] : [left, right];
  const edit = copyTime(grid, from, to.span);
  return [{ title: `Write ${edit.text} in both places`, isSafe: true, edits: [edit] }];
}
