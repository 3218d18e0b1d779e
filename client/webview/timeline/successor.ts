import type { TimeRange } from '../../../server/src/base/units';
import type { Selection } from '../shared/calls';
import type { Item, Tier } from './tier';

/**
 * Where a selection is after the grid has changed. It goes with its tier and, if it is an interval or a point, with
 * that: its old times may now lie in the neighbour. Undefined if either has gone.
 */
export function successorOf(
  selection: Selection,
  before: readonly Tier[],
  after: readonly Tier[],
): Selection | undefined {
  const earlier = before[selection.tier ?? -1] as Tier | undefined;
  if (!earlier) return selection;
  const tier = sameTier(selection.tier, before, after);
  if (!tier) return undefined;
  const item = earlier.itemAt(selection);
  const range = item && hasSameTimes(item, selection) ? sameItem(item, earlier, tier) : selection;
  return range && { start: range.start, end: range.end, tier: tier.index };
}

/** A tier is known by its name or, if it may have been renamed, by its place. */
export function sameTier(
  index: number | undefined,
  before: readonly Tier[],
  after: readonly Tier[],
): Tier | undefined {
  const named = after.filter(({ data }) => data.name === before[index ?? -1]?.data.name);
  const renamed = after.length === before.length ? after[index ?? -1] : undefined;
  return named.find((tier) => tier.index === index) ?? named.at(0) ?? renamed;
}

function sameItem(item: Item, earlier: Tier, tier: Tier): Item | undefined {
  const near = tier.within(item);
  const inPlace =
    tier.items.length === earlier.items.length ? tier.items[earlier.items.indexOf(item)] : undefined;
  const sharesHalfOf = (other: Item, pick: (a: number, b: number) => number): boolean =>
    Math.min(item.end, other.end) - Math.max(item.start, other.start) >
    pick(item.end - item.start, other.end - other.start) / 2;
  return (
    near.find((other) => hasSameTimes(other, item)) ??
    near.find((other) => other.label === item.label && sharesHalfOf(other, Math.min)) ??
    (inPlace && (inPlace.label === item.label || sharesHalfOf(inPlace, Math.max)) ? inPlace : undefined)
  );
}

function hasSameTimes(a: TimeRange, b: TimeRange): boolean {
  return a.start === b.start && a.end === b.end;
}
