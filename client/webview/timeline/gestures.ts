// What each gesture changes. They go by time, not by index, so one may wait behind another and still be right.
import type { TimeRange } from '../../../server/src/base/units';
import type { GridChange } from '../../../server/src/protocol/grid-change';
import { isSameTime, SAME_TIME_SEC, type Tier } from './tier';

/** A boundary stops this short of its neighbours, so that no interval vanishes. */
const SHORTEST_INTERVAL_SEC = 0.001;

/** The tiers that have a boundary or a point at a time. */
export function tiersAlignedAt(tiers: readonly Tier[], time: number): Tier[] {
  return tiers.filter((tier) => tier.boundaryNear(time) !== undefined);
}

/** How far the boundaries at a time can move without passing a neighbour on any of the tiers. */
export function roomToMove(tiers: readonly Tier[], time: number): TimeRange {
  let [earliest, latest] = [-Infinity, Infinity];
  for (const tier of tiers) {
    const touching = tier.around(time);
    // Dragging would turn an interval without length inside out, or merge two points.
    const stacked = touching.filter(({ start, end }) => isSameTime(start, time) && isSameTime(end, time));
    if (stacked.length > (tier.hasPoints ? 1 : 0)) return { start: time, end: time };
    const edges = [tier.data.start, tier.data.end];
    for (const item of tier.items) edges.push(item.start, item.end);
    for (const edge of edges) {
      if (edge < time - SAME_TIME_SEC) earliest = Math.max(earliest, edge + SHORTEST_INTERVAL_SEC);
      if (edge > time + SAME_TIME_SEC) latest = Math.min(latest, edge - SHORTEST_INTERVAL_SEC);
    }
  }
  const within = (limit: number): number => (Number.isFinite(limit) ? Number(limit.toFixed(6)) : time);
  return { start: Math.min(time, within(earliest)), end: Math.max(time, within(latest)) };
}

/** Nothing moves if `to` is beyond a neighbour. */
export function moveBoundary(tiers: readonly Tier[], from: number, to: number): GridChange[] {
  const room = roomToMove(tiers, from);
  if (to === from || to < room.start || to > room.end) return [];
  return tiers.flatMap((tier) => {
    const touching = tier.around(from);
    const ending = touching.filter(({ end }) => isSameTime(end, from));
    // An edge that touches the end before it moves with that end.
    const starting = touching.filter(
      ({ start, index }) =>
        !tier.hasPoints &&
        isSameTime(start, from) &&
        !ending.some((item) => item.end === start && item.index === index - 1),
    );
    return [
      ...ending.map(({ index }): GridChange => ({
        kind: 'moveEdge',
        tier: tier.index,
        item: index,
        edge: 'end',
        time: to,
      })),
      ...starting.map(({ index }): GridChange => ({
        kind: 'moveEdge',
        tier: tier.index,
        item: index,
        edge: 'start',
        time: to,
      })),
    ];
  });
}

/** Adds a boundary, or a point, at each end of a selection that has none yet. */
export function addBoundaries(tier: Tier, { start, end }: TimeRange): GridChange[] {
  const times = (isSameTime(start, end) ? [start] : [start, end]).filter(
    (time) => tier.boundaryNear(time) === undefined && time >= tier.data.start && time <= tier.data.end,
  );
  if (tier.hasPoints) {
    return times.map((time) => ({ kind: 'insertItem', tier: tier.index, start: time, end: time, label: '' }));
  }
  const isInGap =
    start < end &&
    times.length > 0 &&
    tier.within({ start: start + SAME_TIME_SEC, end: end - SAME_TIME_SEC }).length === 0;
  if (isInGap) return [{ kind: 'insertItem', tier: tier.index, start, end, label: '' }];
  return times
    .filter((time) =>
      tier.around(time).some((item) => item.start + SAME_TIME_SEC < time && time < item.end - SAME_TIME_SEC),
    )
    .map((time) => ({ kind: 'splitInterval', tier: tier.index, time }));
}

/** Removes the point at a time, or joins the two intervals that meet there, with their labels. */
export function removeBoundary(tier: Tier, time: number): GridChange[] {
  const touching = tier.around(time);
  const left = touching.find(({ end }) => isSameTime(end, time));
  if (!left) return [];
  if (tier.hasPoints) return [{ kind: 'removeItem', tier: tier.index, item: left.index }];
  const meetsNext = touching.some(({ index, start }) => index === left.index + 1 && isSameTime(start, time));
  return meetsNext ? [{ kind: 'mergeIntervals', tier: tier.index, item: left.index }] : [];
}
