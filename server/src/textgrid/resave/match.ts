import { diffArrays } from 'diff';
import { groupBy } from '../../base/collections';

/** Myers' diff is quadratic in the number of changes; this many take about a second. */
const MOST_CHANGES = 4000;

/**
 * For each item of `after`, the index of the item of `before` that it keeps or replaces, or -1 where it is
 * new. Within a changed stretch, items pair up in order.
 */
export function matchItems(before: readonly string[], after: readonly string[]): number[] {
  const changes = diffArrays([...before], [...after], { maxEditLength: MOST_CHANGES });
  if (!changes) return matchByOccurrence(before, after);
  const sources: number[] = [];
  let next = 0;
  let removed = 0;
  for (const change of changes) {
    for (let i = 0; i < change.count && !change.removed; i++) {
      sources.push(change.added ? (i < removed ? next - removed + i : -1) : next + i);
    }
    removed = change.removed ? change.count : 0;
    if (!change.added) next += change.count;
  }
  return sources;
}

/** For a rewrite of much of a file: the n-th of several equal items keeps the n-th. */
function matchByOccurrence(before: readonly string[], after: readonly string[]): number[] {
  const unused = groupBy([...before.keys()].reverse(), (index) => before[index]);
  let previous = -1;
  return after.map(
    (item) => (previous = unused.get(item)?.pop() ?? Math.min(previous + 1, before.length - 1)),
  );
}
