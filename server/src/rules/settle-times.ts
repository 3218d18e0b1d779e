import { firstWhere } from '../base/numbers';
import { SAME_EDGE_SEC } from '../base/tolerances';
import type { Grid, Tier } from '../textgrid/grid';
import type { Fix } from './rule';

/** A fix that settles two rival times on one of them. */
export interface Settlement {
  readonly time: number;
  readonly fix: Fix;
}

/** The fixes, with those first whose time more of the other tiers have a boundary at. Ties keep their order. */
export function bestSupportedFirst(
  grid: Grid,
  parties: readonly Tier[],
  options: readonly Settlement[],
): Fix[] {
  const others = grid.tiers.filter((tier) => !parties.includes(tier));
  const supportOf = (time: number): number =>
    others.filter(({ starts, ends }) => hasTime(starts, time) || hasTime(ends, time)).length;
  return options.toSorted((a, b) => supportOf(b.time) - supportOf(a.time)).map(({ fix }) => fix);
}

function hasTime(times: ArrayLike<number>, time: number): boolean {
  return times[firstWhere(times.length, (at) => times[at] > time - SAME_EDGE_SEC)] < time + SAME_EDGE_SEC;
}
