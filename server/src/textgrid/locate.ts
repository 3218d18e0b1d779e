import { firstWhere } from '../base/numbers';
import type { Grid } from './grid';

/** The interval or point whose text holds an offset. Where two touch, it is the later one. */
export function itemAt(grid: Grid, offset: number): { tier: number; item: number } | undefined {
  for (const tier of grid.tiers) {
    const item = firstWhere(tier.labels.length, (index) => tier.itemSpan(index).start > offset) - 1;
    if (item >= 0 && offset <= tier.itemSpan(item).end) return { tier: tier.index, item };
  }
  return undefined;
}
