import { formatMs } from '../../base/units';
import { isSameTime } from '../../textgrid/time-order';
import type { Fix, Problem } from '../rule';
import { copyTime, endOf, placeOf, startOf, tierRule, type Edge, type TierContext } from './tier-rule';

export const outsideTier = tierRule({
  id: 'outside-tier',
  severity: 'warning',
  why: 'Praat keeps an item that lies past the start or end of its tier, but never shows that part, and other programs refuse the file.',
  fix: 'Cuts the interval at the edge of the tier, or extends the tier and the grid to hold the item. Both are unsafe.',
  *check(context) {
    const { tier, order } = context;
    if (!(tier.start <= tier.end)) return;
    // At an interval tier's ends, a hairline excess is rounding noise.
    const exceeds = (time: number, limit: number): boolean =>
      time > limit && (tier.kind === 'point' || !isSameTime(time, limit));
    const sound = order.filter((item) => tier.starts[item] <= tier.ends[item]);
    const latest = sound.reduce((best, item) => (tier.ends[item] > tier.ends[best] ? item : best), sound[0]);
    for (const item of sound) {
      if (exceeds(tier.start, tier.starts[item]))
        yield problemAt(context, item, 'start', startOf(tier, sound[0]));
      if (exceeds(tier.ends[item], tier.end)) yield problemAt(context, item, 'end', endOf(tier, latest));
    }
  },
});

/** `outermost` is the edge that lies furthest out on this side. */
function problemAt(
  { grid, tier }: TierContext,
  item: number,
  side: 'start' | 'end',
  outermost: Edge,
): Problem {
  const isStart = side === 'start';
  const own = isStart ? startOf(tier, item) : endOf(tier, item);
  const spanKey = isStart ? 'startTimeSpan' : 'endTimeSpan';
  const limit = { time: tier[side], span: tier[spanKey] };
  const fixes = (): Fix[] => {
    const edits = [copyTime(grid, outermost, limit.span)];
    if (isStart ? outermost.time < grid.start : outermost.time > grid.end)
      edits.push(copyTime(grid, outermost, grid[spanKey]));
    const extend: Fix = { title: 'Extend the tier to hold it', isSafe: false, edits };
    if (tier.ends[item] > tier.start && tier.starts[item] < tier.end) {
      return [
        { title: `Cut it at the tier's ${side}`, isSafe: false, edits: [copyTime(grid, limit, own.span)] },
        extend,
      ];
    }
    const changes = [{ kind: 'removeItem', tier: tier.index, item } as const];
    return [extend, { title: `Delete the ${tier.kind} and its label`, isSafe: false, changes }];
  };
  const verb = tier.kind === 'point' ? 'lies' : `${side}s`;
  const excess = formatMs(Math.abs(own.time - limit.time));
  const message = `This ${tier.kind} ${verb} ${excess} ${isStart ? 'before' : 'after'} its tier's ${side}: Praat keeps it, out of sight`;
  return { ...placeOf(tier, item), span: own.span, message, fixes };
}
