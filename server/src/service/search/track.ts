import { firstWhere } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import { ROUNDING_SEC } from '../../base/tolerances';
import type { NewItem } from '../../protocol/grid-change';
import type { TierData } from '../../textgrid/grid';
import { columnsOf } from '../../textgrid/items';

/** Labelled stretches in time order. A point's end is its start. */
export type Timeline = Pick<TierData, 'starts' | 'ends'>;

/** A tier in time order, or the phrases or syllables that follow from other tiers. */
export interface Track extends TierData {
  /** The tier's index in the grid; undefined where the track is derived. */
  readonly tier?: number;
  /** Set where the labels stand in a companion text, and not in the grid's file: what such a text is called. */
  readonly joinedFrom?: string;
  /** Each item's index in the tier, where the file has them out of order. */
  readonly items?: readonly number[];
}

/** A track that follows from the tiers. */
export function trackOf(name: string, { start, end }: TimeRange, items: readonly NewItem[]): Track {
  return { name, kind: 'interval', start, end, ...columnsOf(items) };
}

/** The moment that stands for a stretch. A point on a boundary belongs to the interval that ends there. */
function anchor(start: number, end: number): number {
  return start === end ? start - ROUNDING_SEC : (start + end) / 2;
}

/** The item that holds the middle of a range, or -1. Points hold nothing but points at the same time. */
export function holderOf({ starts, ends }: Timeline, { start, end }: TimeRange): number {
  const moment = anchor(start, end);
  const at = firstWhere(starts.length, (index) => ends[index] >= moment);
  if (at === starts.length) return -1;
  const isHeld = start === end ? starts[at] <= start + ROUNDING_SEC : starts[at] < moment;
  return isHeld ? at : -1;
}

/** The run of items whose middles lie in a range; `to` is exclusive. */
export function heldBy({ starts, ends }: Timeline, { start, end }: TimeRange): { from: number; to: number } {
  const after = (sec: number): number =>
    firstWhere(starts.length, (at) => anchor(starts[at], ends[at]) > sec);
  // A point at the very start of a file has no interval before it.
  const from =
    start <= 0 && start < end ? firstWhere(starts.length, (at) => ends[at] >= start) : after(start);
  return { from, to: start < end ? Math.max(from, after(end)) : from };
}

/** The run of items that lie in a range or hold it. */
export function sharingTime(timeline: Timeline, range: TimeRange): { from: number; to: number } {
  const { from, to } = heldBy(timeline, range);
  // The commonest case by far: two tiers with the same boundaries.
  if (from < to && timeline.starts[from] === range.start && timeline.ends[to - 1] === range.end)
    return { from, to };
  const holder = holderOf(timeline, range);
  if (holder < 0) return { from, to };
  return from === to
    ? { from: holder, to: holder + 1 }
    : { from: Math.min(from, holder), to: Math.max(to, holder + 1) };
}

/** The first item after a range (`direction` 1) or the last before it (-1). It may lie outside the timeline. */
export function beside(timeline: Timeline, range: TimeRange, direction: 1 | -1): number {
  const { from, to } = sharingTime(timeline, range);
  return direction > 0 ? to : from - 1;
}
