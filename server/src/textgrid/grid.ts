import type { Span } from '../base/span';

/** A tier's content, wherever it came from. Items are in file order; a point's end is its start. */
export interface TierData {
  readonly kind: 'interval' | 'point';
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly starts: ArrayLike<number>;
  readonly ends: ArrayLike<number>;
  readonly labels: readonly string[];
}

export interface GridData {
  readonly start: number;
  readonly end: number;
  readonly tiers: readonly TierData[];
}

/** A tier that knows where its tokens stand in the text. The spans of strings include their quotes. */
export interface Tier extends TierData {
  readonly index: number;
  /** From the tier's heading to its last item. In chronological form, the heading alone. */
  readonly span: Span;
  readonly nameSpan: Span;
  readonly startTimeSpan: Span;
  readonly endTimeSpan: Span;
  /** The whole item, with its `intervals [n]:` heading. */
  itemSpan(item: number): Span;
  startSpan(item: number): Span;
  endSpan(item: number): Span;
  labelSpan(item: number): Span;
}

export type TextForm = 'long' | 'short' | 'chronological';

/** What the reader made of a text. Broken input gives a grid too, with all that could be recovered. */
export interface Grid extends GridData {
  readonly text: string;
  readonly form: TextForm;
  readonly tiers: readonly Tier[];
  readonly startTimeSpan: Span;
  readonly endTimeSpan: Span;
}

/** A grid with the way that it was stored. A binary file's `grid.text` is its long form. */
export interface GridFile {
  readonly grid: Grid;
  /** A name that iconv-lite knows, or "binary". */
  readonly encoding: string;
  readonly hasBom: boolean;
}
