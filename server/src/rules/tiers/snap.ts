import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { Fix, Problem } from '../rule';
import { bestSupportedFirst, type Settlement } from '../settle-times';
import type { LooseEdge, Nesting } from './nesting';

/** A problem on a loose edge's number, with a fix for moving either tier. */
export function atLooseEdge({ grid, outer, inner }: Nesting, loose: LooseEdge, message: string): Problem {
  const { item, edge, time, innerItem, innerEdge, innerTime } = loose;
  return {
    span: edgeSpan(outer, item, edge),
    message,
    tier: outer,
    start: time,
    end: time,
    related: [{ span: edgeSpan(inner, innerItem, innerEdge), message: `The edge on ${mention(inner.name)}` }],
    fixes: () =>
      bestSupportedFirst(
        grid,
        [outer, inner],
        [...snap(outer, item, edge, innerTime, inner), ...snap(inner, innerItem, innerEdge, time, outer)],
      ),
  };
}

function edgeSpan(tier: Tier, item: number, edge: 'start' | 'end'): Problem['span'] {
  return edge === 'start' ? tier.startSpan(item) : tier.endSpan(item);
}

/** No fix where the move would leave an interval without length, or the tier. */
function snap(tier: Tier, item: number, edge: 'start' | 'end', time: number, target: Tier): Settlement[] {
  const [before, after] = edge === 'start' ? [item - 1, item] : [item, item + 1];
  const isAfterFloor = before >= 0 ? time > tier.starts[before] : time >= tier.start;
  const isBeforeCeiling = after < tier.labels.length ? time < tier.ends[after] : time <= tier.end;
  if (!isAfterFloor || !isBeforeCeiling) return [];
  const fix: Fix = {
    title: `Snap the edge on ${mention(tier.name)} to ${mention(target.name)}`,
    isSafe: false,
    changes: [{ kind: 'moveEdge', tier: tier.index, item, edge, time }],
  };
  return [{ time, fix }];
}
