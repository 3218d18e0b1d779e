import { replace } from '../../base/span';
import { SAME_EDGE_SEC } from '../../base/tolerances';
import { formatMs } from '../../base/units';
import { editGrid } from '../../textgrid/edit';
import type { Grid, Tier } from '../../textgrid/grid';
import { formatNumber, mention } from '../../textgrid/spelling';
import { defineRule, type Fix, type Problem } from '../rule';
import { hasAllValues } from '../structure/tier-rule';

export const tierExtent = defineRule({
  id: 'tier-extent',
  severity: 'warning',
  why: "The tier covers less time than its grid. Praat shows no sign of this, but the rest of the tier cannot be labelled, and tools that compare tiers' extents refuse the file.",
  fix: "Extends the tier to the grid's edge with empty time. Safe.",
  *check({ grid }) {
    for (const tier of grid.tiers) {
      if (tier.start - grid.start >= SAME_EDGE_SEC) yield shortfall(grid, tier, 'start');
      if (grid.end - tier.end >= SAME_EDGE_SEC) yield shortfall(grid, tier, 'end');
    }
  },
});

function shortfall(grid: Grid, tier: Tier, edge: 'start' | 'end'): Problem {
  const [start, end] = edge === 'start' ? [grid.start, tier.start] : [tier.end, grid.end];
  const span = edge === 'start' ? tier.startTimeSpan : tier.endTimeSpan;
  const side = edge === 'start' ? 'after' : 'before';
  const extend = (): Fix[] => {
    if (!hasAllValues(grid)) return [];
    const item = edge === 'start' ? 0 : tier.labels.length - 1;
    const itemTime = edge === 'start' ? tier.starts[item] : tier.ends[item];
    // Where the items do not reach the tier's edge, or pass it, the gap rule takes over.
    const filling =
      tier.kind === 'interval' && itemTime === tier[edge]
        ? editGrid(grid, [{ kind: 'insertItem', tier: tier.index, start, end, label: '' }])
        : [];
    const edits = [replace(span, formatNumber(grid[edge])), ...filling];
    return [{ title: `Extend the tier to the grid's ${edge}`, isSafe: true, edits }];
  };
  return {
    span,
    tier,
    start,
    end,
    message: `Tier ${mention(tier.name)} ${edge}s ${formatMs(end - start)} ${side} the grid does`,
    fixes: extend,
  };
}
