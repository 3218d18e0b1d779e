import { firstWhere } from '../base/numbers';
import { type Span, touches } from '../base/span';
import type { Grid, Tier } from './grid';

/** A place in a grid's text. Without an item, it is in the tier's heading. */
export interface Cursor {
  readonly tier: Tier;
  readonly item?: number;
}

/** The tier and item at an offset. The blanks around an item count as part of it, up to the line's edge. */
export function cursorAt(grid: Grid, offset: number): Cursor | undefined {
  const at = nearestToken(grid.text, offset);
  for (const tier of grid.tiers) {
    // Another format's items need not stand in the order of time.
    const item =
      grid.form === 'foreign'
        ? tier.labels.findIndex((_, index) => touches(tier.itemSpan(index), at))
        : firstWhere(tier.labels.length, (index) => tier.labelSpan(index).end >= at);
    if (item >= 0 && item < tier.labels.length && tier.itemSpan(item).start <= at) return { tier, item };
  }
  const tier = grid.tiers.find(({ span }) => touches(span, at));
  return tier && { tier };
}

/** The same, where only an interval or point will do. */
export function itemAt(grid: Grid, offset: number): { tier: number; item: number } | undefined {
  const cursor = cursorAt(grid, offset);
  return cursor?.item === undefined ? undefined : { tier: cursor.tier.index, item: cursor.item };
}

function nearestToken(text: string, offset: number): number {
  let at = offset;
  while (text[at] === ' ' || text[at] === '\t') at++;
  if (at < text.length && text[at] !== '\n' && text[at] !== '\r') return at;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at;
}

/** The items whose text overlaps a span; `to` is exclusive. */
export function itemsInSpan(tier: Tier, span: Span): { from: number; to: number } {
  const count = tier.labels.length;
  return {
    from: firstWhere(count, (item) => tier.labelSpan(item).end > span.start),
    to: firstWhere(count, (item) => tier.itemSpan(item).start >= span.end),
  };
}

/** A label or a tier's name. */
export interface Name extends Cursor {
  readonly text: string;
  /** Without the quotes. */
  readonly span: Span;
}

export function nameOf(grid: Grid, { tier, item }: Cursor): Name {
  const [text, { start, end }] =
    item === undefined ? [tier.name, tier.nameSpan] : [tier.labels[item], tier.labelSpan(item)];
  // The reader recovers labels that lack a quote.
  const opening = end > start && grid.text[start] === '"' ? 1 : 0;
  const closing = end > start + opening && grid.text[end - 1] === '"' ? 1 : 0;
  return { tier, item, text, span: { start: start + opening, end: end - closing } };
}

/** The label or tier name whose string, quotes included, touches an offset. */
export function nameAt(grid: Grid, offset: number): Name | undefined {
  const cursor = cursorAt(grid, offset);
  if (!cursor) return undefined;
  const { tier, item } = cursor;
  return touches(item === undefined ? tier.nameSpan : tier.labelSpan(item), offset)
    ? nameOf(grid, cursor)
    : undefined;
}
