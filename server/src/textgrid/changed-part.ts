import type { TimeRange } from '../base/units';
import type { GridData, TierData } from './grid';

/** What differs between two versions of a grid. Its range holds all that, and ends before it starts if nothing does. */
export interface ChangedPart extends TimeRange {
  /** Where an item outside the range stands in the later version. */
  itemAfter(tier: number, item: number): number;
}

/** In one pass over the items. Where the tiers themselves differ, all time has changed. */
export function changedPart(before: GridData, after: GridData): ChangedPart {
  const frameOf = ({ start, end, tiers }: GridData): string =>
    JSON.stringify([start, end, tiers.map(({ name, kind }) => [name, kind])]);
  if (frameOf(before) !== frameOf(after))
    return { start: -Infinity, end: Infinity, itemAfter: (_, item) => item };

  let [start, end] = [Infinity, -Infinity];
  const shifts = before.tiers.map((old, index) => {
    const now = after.tiers[index];
    const shift = now.labels.length - old.labels.length;
    let [from, to] = [0, old.labels.length];
    while (from < Math.min(to, to + shift) && isSameItem(old, from, now, from)) from++;
    while (from < Math.min(to, to + shift) && isSameItem(old, to - 1, now, to - 1 + shift)) to--;
    for (const [{ starts, ends }, stop] of [
      [old, to],
      [now, to + shift],
    ] as const) {
      for (let item = from; item < stop; item++) {
        // A time that cannot be read may be any time.
        const isTimed = Number.isFinite(starts[item] + ends[item]);
        start = isTimed ? Math.min(start, starts[item], ends[item]) : -Infinity;
        end = isTimed ? Math.max(end, starts[item], ends[item]) : Infinity;
      }
    }
    return { to, shift };
  });
  return {
    start,
    end,
    itemAfter: (tier, item) => (item >= shifts[tier].to ? item + shifts[tier].shift : item),
  };
}

function isSameItem(a: TierData, i: number, b: TierData, j: number): boolean {
  return a.starts[i] === b.starts[j] && a.ends[i] === b.ends[j] && a.labels[i] === b.labels[j];
}
