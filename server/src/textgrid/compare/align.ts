import type { NewItem } from '../../protocol/grid-change';
import type { Partition } from './partition';

/** For each boundary or point of the older version, its index in the newer one, or -1. The indices rise. */
export type Alignment = Int32Array;

/** How alike the labels are at two times that differ. From 1 up, one is taken to have moved to the other. */
type Likeness = (older: number, newer: number) => number;

/** How many added times may stand between two that moved. It keeps the search linear. */
const REACH = 12;
/** Further off, a point with the same label marks another syllable, and is not the old one moved. */
const MOST_POINT_MOVE_SEC = 0.5;

export function alignBoundaries(older: Partition, newer: Partition): Alignment {
  // Many intervals are empty, so two empty labels say less.
  const side = (a: string | null, b: string | null): number => (a !== b ? 0 : a === '' ? 0.5 : 1);
  const likeness: Likeness = (a, b) =>
    side(older.labels[a - 1], newer.labels[b - 1]) + side(older.labels[a], newer.labels[b]);
  return align(older.times, newer.times, likeness);
}

export function alignPoints(older: readonly NewItem[], newer: readonly NewItem[]): Alignment {
  const timesOf = (points: readonly NewItem[]): number[] => points.map(({ start }) => start);
  return align(timesOf(older), timesOf(newer), (a, b) =>
    Number(
      older[a].label === newer[b].label && Math.abs(older[a].start - newer[b].start) <= MOST_POINT_MOVE_SEC,
    ),
  );
}

/** Pairs equal times, and then looks among the others, between each two such pairs, for those that moved. */
function align(older: readonly number[], newer: readonly number[], likeness: Likeness): Alignment {
  const alignment = new Int32Array(older.length).fill(-1);
  const pairMoved = (from: number, to: number, newFrom: number, newTo: number): void => {
    const shift = newFrom - from;
    let isOneToOne = to - from === newTo - newFrom;
    for (let at = from; at < to && isOneToOne; at++) isOneToOne = likeness(at, at + shift) >= 1;
    if (isOneToOne) {
      for (let at = from; at < to; at++) alignment[at] = at + shift;
      return;
    }
    const isBetter = (a: number, b: number, rivalA: number, rivalB: number): boolean =>
      (likeness(a, b) - likeness(rivalA, rivalB) ||
        Math.abs(older[rivalA] - newer[rivalB]) - Math.abs(older[a] - newer[b])) > 0;
    for (let at = from, next = newFrom; at < to && next < newTo; at++) {
      while (next + REACH < newTo && newer[next + REACH] < older[at] && likeness(at, next) < 1) next++;
      let best = next;
      for (let other = next + 1; other < Math.min(newTo, next + 2 * REACH); other++) {
        if (isBetter(at, other, at, best)) best = other;
      }
      let isBest = likeness(at, best) >= 1;
      for (let rival = at + 1; rival < Math.min(to, at + REACH) && isBest; rival++)
        isBest = !isBetter(rival, best, at, best);
      if (!isBest) continue;
      alignment[at] = best;
      next = best + 1;
    }
  };

  let [from, newFrom] = [0, 0];
  for (let a = 0, b = 0; a < older.length && b < newer.length;) {
    if (older[a] !== newer[b]) {
      if (older[a] < newer[b] || Number.isNaN(older[a])) a++;
      else b++;
      continue;
    }
    if (from < a && newFrom < b) pairMoved(from, a, newFrom, b);
    alignment[a] = b;
    from = ++a;
    newFrom = ++b;
  }
  pairMoved(from, older.length, newFrom, newer.length);
  return alignment;
}
