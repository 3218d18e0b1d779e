import { firstWhere } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';
import type { TimelineTier } from '../../../server/src/protocol/timeline';

/** Times this close are the same boundary: tools round them differently. */
export const SAME_TIME_SEC = 1e-5;

export interface Item extends TimeRange {
  /** Its place in the file, which edits go by. */
  readonly index: number;
  readonly label: string;
}

export function isSameTime(a: number, b: number): boolean {
  return Math.abs(a - b) <= SAME_TIME_SEC;
}

/** A tier that can be searched by time, even where its file has gaps, overlaps or items out of order. */
export class Tier {
  /** In order of time. */
  readonly items: Item[];
  /** The latest end among the items up to each. */
  private readonly reach: Float64Array;

  constructor(
    readonly data: TimelineTier,
    readonly index: number,
  ) {
    this.items = data.labels
      .map((label, item) => ({ index: item, start: data.starts[item], end: data.ends[item], label }))
      .filter(({ start, end }) => Number.isFinite(start) && Number.isFinite(end))
      .sort((a, b) => a.start - b.start);
    let latest = -Infinity;
    this.reach = Float64Array.from(this.items, ({ end }) => (latest = Math.max(latest, end)));
  }

  /** A tier from data that may leave out what the earlier one has. */
  static after(earlier: Tier | undefined, { kept, ...data }: TimelineTier, index: number): Tier {
    if (!kept || !earlier) return new Tier(data, index);
    const [first, last] = kept;
    const old = earlier.data;
    const hasSameItems = data.labels.length === 0 && first + last === old.labels.length;
    if (hasSameItems && (['kind', 'name', 'start', 'end'] as const).every((key) => data[key] === old[key]))
      return earlier;
    const spliced = <Value>(before: Value[], changed: Value[]): Value[] =>
      before.slice(0, first).concat(changed, before.slice(before.length - last));
    const [starts, ends] = [spliced(old.starts, data.starts), spliced(old.ends, data.ends)];
    return new Tier({ ...data, starts, ends, labels: spliced(old.labels, data.labels) }, index);
  }

  get hasPoints(): boolean {
    return this.data.kind === 'point';
  }

  /** The items that overlap or touch a range. */
  within({ start, end }: TimeRange): Item[] {
    const from = firstWhere(this.items.length, (i) => this.reach[i] >= start);
    const to = firstWhere(this.items.length, (i) => this.items[i].start > end);
    return this.items.slice(from, to).filter((item) => Math.max(item.start, item.end) >= start);
  }

  around(time: number, reachSec = SAME_TIME_SEC): Item[] {
    return this.within({ start: time - reachSec, end: time + reachSec });
  }

  /** As in Praat: the point at a selection's start, or the interval that the selection starts in. */
  itemAt({ start, end }: TimeRange): Item | undefined {
    const near = this.around(start);
    const exact = near.find((item) => item.start === start && item.end === end);
    return exact ?? near.findLast((item) => this.hasPoints || item.end > start + SAME_TIME_SEC);
  }

  /** The point, or the edge of an interval, that is nearest to a time. The tier's own ends do not count. */
  boundaryNear(time: number, reachSec = SAME_TIME_SEC): number | undefined {
    let nearest: number | undefined;
    for (const { start, end } of this.around(time, reachSec)) {
      for (const edge of [start, end]) {
        const isOuter = !this.hasPoints && (edge <= this.data.start || edge >= this.data.end);
        const distance = Math.abs(edge - time);
        if (!isOuter && distance <= reachSec && distance < Math.abs((nearest ?? Infinity) - time))
          nearest = edge;
      }
    }
    return nearest;
  }

  /** The item after or before a selection. */
  neighbour(selection: TimeRange, direction: 1 | -1): Item | undefined {
    const current = this.itemAt(selection);
    if (current) return this.items[this.items.indexOf(current) + direction];
    const next = firstWhere(this.items.length, (i) => this.items[i].start > selection.start);
    return this.items[direction === 1 ? next : next - 1];
  }
}
