import type { TierData } from './grid';

/** How a tier's items lie in time. Items with an undefined start are left out. */
export interface TimeOrder {
  /** Whether no item starts before the one above it in the file. */
  readonly isSorted: boolean;
  /** The items by start, and by file order where they share one. */
  readonly order: readonly number[];
  /** Items that share a start, in file order. Praat keeps only the first of each group. */
  readonly sharedStarts: readonly (readonly number[])[];
}

/** Whether the items lie in order inside the tier, and the intervals have a length and cover it exactly. */
export function isTidy({ kind, start, end, starts, ends, labels: { length } }: TierData): boolean {
  if (length === 0) return kind === 'point' ? start <= end : start === end;
  if (kind === 'point') {
    for (let item = 1; item < length; item++) if (!(starts[item] > starts[item - 1])) return false;
    return starts[0] >= start && starts[length - 1] <= end;
  }
  let reached = start;
  for (let item = 0; item < length; item++) {
    if (starts[item] !== reached || !(ends[item] > reached)) return false;
    reached = ends[item];
  }
  return reached === end;
}

export function timeOrderOf({ starts, labels }: TierData): TimeOrder {
  const order: number[] = [];
  let isSorted = true;
  for (let item = 0; item < labels.length; item++) {
    if (Number.isNaN(starts[item])) continue;
    if (order.length > 0 && starts[item] < starts[order[order.length - 1]]) isSorted = false;
    order.push(item);
  }
  if (!isSorted) order.sort((a, b) => starts[a] - starts[b]);

  const sharedStarts: number[][] = [];
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && starts[order[to]] === starts[order[from]]) to++;
    if (to - from > 1) sharedStarts.push(order.slice(from, to));
  }
  return { isSorted, order, sharedStarts };
}

/** Far below one sample, yet above the error of six decimals. */
const NOISE_SEC = 2e-6;
/** The step between neighbouring 32-bit floats, in which some programs hold times, as a share of their size. */
const FLOAT32_STEP = 2 ** -23;

/** Whether two times are the same but for rounding. */
export function isSameTime(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(NOISE_SEC, FLOAT32_STEP * Math.abs(a));
}
