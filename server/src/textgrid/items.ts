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
