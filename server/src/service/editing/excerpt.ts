import type { Span } from '../../base/span';
import type { Grid } from '../../textgrid/grid';
import { itemsInSpan } from '../../textgrid/locate';

/**
 * Longer texts are parsed in excerpts, as a whole syntax tree takes 25 times the text's size in memory. A long-form
 * grid of this length has about 5,000 items, which is as many as VS Code folds.
 */
export const MAX_WHOLE_LENGTH = 2 ** 19;

/**
 * The parts of a grid's text that make a smaller grid with the same outline: the header, each tier's heading and
 * last item, and the items in the `wanted` spans. They are in order and do not overlap.
 */
export function excerptAround(grid: Grid, wanted: readonly Span[]): Span[] {
  // Each part takes one more character along, which keeps its last token apart from the next part's first.
  const parts: Span[] = [{ start: 0, end: (grid.tiers.at(0)?.span.start ?? 0) + 1 }];
  for (const tier of grid.tiers) {
    parts.push({ start: tier.span.start, end: (tier.countSpan ?? tier.endTimeSpan).end + 1 });
    const count = tier.labels.length;
    for (const { from, to } of [
      ...wanted.map((span) => itemsInSpan(tier, span)),
      { from: count - 1, to: count },
    ]) {
      if (from < 0 || from >= to) continue;
      parts.push({ start: tier.itemSpan(from).start, end: tier.itemSpan(to - 1).end + 1 });
    }
  }

  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of parts.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}
