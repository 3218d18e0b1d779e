import type { TimeRange } from '../base/units';
import type { TierData } from '../textgrid/grid';

export interface Labelled extends TimeRange {
  readonly label: string;
}

/** Items that are in time order, and between them an empty one for each stretch that none covers. */
export function filled<Item extends Labelled>(
  items: readonly Item[],
  { start, end }: TimeRange,
  fill: (gap: Labelled, before?: Item) => Item,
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

export function intervalTier(name: string, { start, end }: TimeRange, items: readonly Labelled[]): TierData {
  const all = filled(items, { start, end }, (gap) => gap);
  const [starts, ends, labels] = [
    all.map((item) => item.start),
    all.map((item) => item.end),
    all.map((item) => item.label),
  ];
  return { kind: 'interval', name, start, end, starts, ends, labels };
}
