import { firstWhere } from '../base/numbers';
import type { TimeRange } from '../base/units';
import type { NewItem } from '../protocol/grid-change';
import type { TierData } from './grid';

export function timesAt({ starts, ends }: Pick<TierData, 'starts' | 'ends'>, item: number): TimeRange {
  return { start: starts[item], end: ends[item] };
}

/** A tier's items as objects, in file order. */
export function itemsOf({ starts, ends, labels }: Pick<TierData, 'starts' | 'ends' | 'labels'>): NewItem[] {
  return labels.map((label, item) => ({ start: starts[item], end: ends[item], label }));
}

/** The other way: items as a tier's columns. */
export function columnsOf(items: readonly NewItem[]): { starts: number[]; ends: number[]; labels: string[] } {
  const [starts, ends] = [items.map(({ start }) => start), items.map(({ end }) => end)];
  return { starts, ends, labels: items.map(({ label }) => label) };
}

/** A copy of a tier's content alone. The reader's tiers cannot be spread. */
export function dataOf({ kind, name, start, end, starts, ends, labels }: TierData): TierData {
  return { kind, name, start, end, starts, ends, labels };
}

/** Items that are in time order, and between them an empty one for each stretch that none covers. */
export function filled<Item extends NewItem>(
  items: readonly Item[],
  { start, end }: TimeRange,
  fill: (gap: NewItem, before?: Item) => Item,
): Item[] {
  const all: Item[] = [];
  let reached = start;
  const fillUpTo = (time: number): void => {
    if (time > reached) all.push(fill({ start: reached, end: time, label: '' }, all.at(-1)));
  };
  for (const item of items) {
    fillUpTo(item.start);
    all.push(item);
    reached = Math.max(reached, item.start, item.end);
  }
  fillUpTo(end);
  return all;
}

export function intervalTier(name: string, { start, end }: TimeRange, items: readonly NewItem[]): TierData {
  return { kind: 'interval', name, start, end, ...columnsOf(filled(items, { start, end }, (gap) => gap)) };
}

/** The interval that holds a time, or else -1. With `slackSec`, also the point that lies so near it. */
export function itemHolding({ starts, ends }: TierData, time: number, slackSec = 0): number {
  const item = firstWhere(ends.length, (at) => ends[at] + slackSec > time);
  return starts[item] - slackSec <= time ? item : -1;
}
