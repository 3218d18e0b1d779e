import type { NewItem } from '../../protocol/grid-change';
import { itemsOf } from '../items';
import type { TierData } from '../grid';
import { isTidy, timeOrderOf } from '../time-order';

/**
 * An interval tier as the boundaries that cut up all of time, from -Infinity to Infinity. `labels[i]` lies between
 * `times[i]` and `times[i + 1]`, and is null where no interval does. An overlap is a gap that runs backwards.
 */
export interface Partition {
  readonly times: readonly number[];
  readonly labels: readonly (string | null)[];
}

/** The items by time, whatever their order in the file. */
export function itemsByTime(tier: TierData): NewItem[] {
  const items = itemsOf(tier);
  return timeOrderOf(tier).order.map((item) => items[item]);
}

export function partitionOf(tier: TierData): Partition {
  if (tier.labels.length > 0 && isTidy(tier)) {
    const outside: Partition['labels'] = [null];
    return {
      times: [-Infinity].concat(Array.from(tier.starts), tier.end, Infinity),
      labels: outside.concat(tier.labels, outside),
    };
  }
  const times = [-Infinity];
  const labels: (string | null)[] = [];
  for (const item of timeOrderOf(tier).order) {
    if (tier.starts[item] !== times[times.length - 1]) {
      labels.push(null);
      times.push(tier.starts[item]);
    }
    labels.push(tier.labels[item]);
    times.push(tier.ends[item]);
  }
  labels.push(null);
  times.push(Infinity);
  return { times, labels };
}

/** The intervals between two boundaries. */
export function intervalsOf({ times, labels }: Partition, from = 0, to = labels.length): NewItem[] {
  const intervals: NewItem[] = [];
  for (let at = from; at < to; at++) {
    const label = labels[at];
    if (label !== null) intervals.push({ start: times[at], end: times[at + 1], label });
  }
  return intervals;
}

export function isSameItem(a: NewItem, b: NewItem): boolean {
  return a.start === b.start && a.end === b.end && a.label === b.label;
}

export function hasSameItems(a: TierData, b: TierData): boolean {
  const isSameAt = (label: string, item: number): boolean =>
    label === b.labels[item] &&
    Object.is(a.starts[item] + 0, b.starts[item] + 0) &&
    Object.is(a.ends[item] + 0, b.ends[item] + 0);
  return a.labels.length === b.labels.length && a.labels.every(isSameAt);
}
