import { formatMs } from '../../base/units';
import type { Grid, Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { isSameTime } from '../../textgrid/time-order';
import { defineRule, type Problem } from '../rule';
import { copyTime } from './tier-rule';

export const outsideGrid = defineRule({
  id: 'outside-grid',
  severity: 'warning',
  why: 'Praat keeps a tier that reaches past the start or end of its grid, but never shows that part.',
  fix: 'Extends the grid (unsafe).',
  *check({ grid }) {
    if (!(grid.start <= grid.end)) return;
    for (const tier of grid.tiers) {
      if (tier.start < grid.start && !isSameTime(tier.start, grid.start))
        yield problemAt(grid, tier, 'start');
      if (tier.end > grid.end && !isSameTime(tier.end, grid.end)) yield problemAt(grid, tier, 'end');
    }
  },
});

function problemAt(grid: Grid, tier: Tier, side: 'start' | 'end'): Problem {
  const spanKey = side === 'start' ? 'startTimeSpan' : 'endTimeSpan';
  const own = { time: tier[side], span: tier[spanKey] };
  const excess = `${formatMs(Math.abs(own.time - grid[side]))} ${side === 'start' ? 'before' : 'after'}`;
  const isWritten = grid[spanKey].start < grid[spanKey].end;
  return {
    span: own.span,
    tier,
    start: Math.min(own.time, grid[side]),
    end: Math.max(own.time, grid[side]),
    message: `Tier ${mention(tier.name)} ${side}s ${excess} the grid does: Praat keeps that part, out of sight`,
    fixes: () =>
      isWritten
        ? [{ title: 'Extend the grid', isSafe: false, edits: [copyTime(grid, own, grid[spanKey])] }]
        : [],
  };
}
