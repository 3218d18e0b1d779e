import type { Span, SpanEdit } from '../base/span';

/** A tier's content, wherever it came from. Items are in file order; a point's end is its start. */
export interface TierData {
  readonly kind: 'interval' | 'point';
  readonly name: string;
  /** Whose it is, in a format that says so apart from the name. */
  readonly speaker?: string;
  /** Some items have no times of their own, and share a longer stretch evenly. */
  readonly hasEstimatedTimes?: boolean;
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
  readonly classSpan: Span;
  /** The declared number of items, which the chronological form lacks. */
  readonly countSpan: Span | undefined;
  /** The n of `item [n]:`, where there is such a heading. */
  readonly numberSpan: Span | undefined;
  /** The n of `intervals [n]:`, where there is such a heading; in chronological form, the item's tier number. */
  itemNumberSpan(item: number): Span | undefined;
  /** At least so many items from the first are known to have the n that is due, or none. */
  readonly numberedInOrder?: number;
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
  /** `foreign` is any format but Praat's. It states no extent, so the grid ends with its last item. */
  readonly form: TextForm | 'foreign';
  readonly tiers: readonly Tier[];
  readonly startTimeSpan: Span;
  readonly endTimeSpan: Span;
  /** The declared number of tiers. */
  readonly countSpan: Span;
  /** Where the text is not what Praat expects. Times that contradict each other are not among these. */
  readonly faults: readonly SyntaxFault[];
  /** What the file holds that its tiers do not. */
  readonly losses?: readonly string[];
}

export interface SyntaxFault {
  readonly kind:
    | 'header'
    | 'tiers-flag'
    | 'tier-class'
    | 'tier-count'
    | 'item-count'
    | 'number'
    | 'quote'
    | 'missing-space'
    | 'missing-value'
    | 'unexpected-value'
    | 'trailing-text'
    | 'unreadable'
    | 'malformed'
    | 'constraint';
  readonly span: Span;
  readonly message: string;
  /** Praat reads the file all the same, and loses nothing. */
  readonly isHarmless?: boolean;
  readonly repair?: { readonly title: string; readonly isSafe: boolean; readonly edits: readonly SpanEdit[] };
}

/** A grid with the way that it was stored. A binary file's `grid.text` is its long form. */
export interface GridFile {
  readonly grid: Grid;
  /** "utf-8", "utf-16be", "utf-16le", "iso-8859-1", another name that iconv-lite knows, or "binary". */
  readonly encoding: string;
  readonly hasBom: boolean;
  /** Set when the bytes are neither UTF-8 nor UTF-16 and nobody named their encoding. */
  readonly isEncodingAssumed?: boolean;
  /** Why writing the text back would change bytes that no edit touched. `encodeText` then refuses. */
  readonly whyUnwritable?: string;
}
