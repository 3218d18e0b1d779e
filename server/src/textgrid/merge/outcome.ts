import type { NewItem } from '../../protocol/grid-change';
import { isSameTime } from '../time-order';

/** The three versions of anything that is merged. */
export interface Sides<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

/** A stretch that the two sides changed in different ways. The merged tier has our items there. */
export interface Clash {
  readonly ours: readonly NewItem[];
  readonly theirs: readonly NewItem[];
  readonly base: readonly NewItem[];
}

export interface MergedItems {
  readonly items: NewItem[];
  readonly clashes: Clash[];
}

/** The value of the side that changed it; undefined if both did, in different ways. */
export function choose<T>(base: T, ours: T, theirs: T): T | undefined {
  if (ours === theirs || theirs === base) return ours;
  return ours === base ? theirs : undefined;
}

/** The same for a time. A side whose program only rounded it gives way to one that moved it. */
export function chooseTime(base: number, ours: number, theirs: number): number | undefined {
  const exact = choose(base, ours, theirs);
  if (exact !== undefined) return exact;
  if (isSameTime(theirs, base) || isSameTime(theirs, ours)) return ours;
  return isSameTime(ours, base) ? theirs : undefined;
}
