import { clamp } from '../../../server/src/base/numbers';
import type { TimeRange } from '../../../server/src/base/units';

/** The width of the column of names and axes. */
export const GUTTER = 84;
const SHORTEST_VIEW_SEC = 0.005;
/** A tier's heading or a long pause under the text cursor must not cost the person their zoom. */
const LONGEST_REVEALED_SEC = 15;

/** The visible stretch of time, and its place across the page in CSS pixels. */
export class Viewport implements TimeRange {
  start = 0;
  end = 1;
  whole: TimeRange = { start: 0, end: 1 };
  /** Without the gutter. */
  width = 1;

  get duration(): number {
    return this.end - this.start;
  }

  get secPerPixel(): number {
    return this.duration / this.width;
  }

  get right(): number {
    return GUTTER + this.width;
  }

  /** Whether any of a range is in view. */
  shows({ start, end }: TimeRange): boolean {
    return start <= this.end && end >= this.start;
  }

  xOf(time: number): number {
    return GUTTER + (time - this.start) / this.secPerPixel;
  }

  timeAt(x: number): number {
    return this.start + (x - GUTTER) * this.secPerPixel;
  }

  /** With no more digits than the pointer can mean. */
  roundedTimeAt(x: number): number {
    const decimals = clamp(Math.ceil(-Math.log10(this.secPerPixel)), 3, 6);
    return clamp(Number(this.timeAt(x).toFixed(decimals)), this.whole.start, this.whole.end);
  }

  show({ start, end }: TimeRange): void {
    const duration = Math.min(Math.max(end - start, SHORTEST_VIEW_SEC), this.whole.end - this.whole.start);
    this.start = clamp((start + end - duration) / 2, this.whole.start, this.whole.end - duration);
    this.end = this.start + duration;
  }

  panBy(sec: number): void {
    this.show({ start: this.start + sec, end: this.end + sec });
  }

  /** `anchor` stays where it is on the page. A factor above 1 shows more. */
  zoomBy(factor: number, anchor: number): void {
    const limited = Math.max(factor, SHORTEST_VIEW_SEC / this.duration);
    this.show({
      start: anchor + (this.start - anchor) * limited,
      end: anchor + (this.end - anchor) * limited,
    });
  }

  /** Brings a range into view, and zooms out only if it does not fit. Of a long one, a part is enough. */
  reveal({ start, end }: TimeRange): void {
    if (start >= this.start && end <= this.end) return;
    if (end - start > Math.max(this.duration, LONGEST_REVEALED_SEC)) {
      if (end <= this.start || start >= this.end) this.panBy(start - this.duration / 10 - this.start);
      return;
    }
    const half = Math.max(this.duration, 1.1 * (end - start)) / 2;
    this.show({ start: (start + end) / 2 - half, end: (start + end) / 2 + half });
  }
}

/** The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}
