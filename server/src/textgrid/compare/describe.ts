import { tally } from '../../base/collections';
import { countOf } from '../../base/units';
import { type Difference, DIFFERENCE_KINDS, type DifferenceKind } from '../../protocol/compare';
import type { NewItem } from '../../protocol/grid-change';
import type { GridData } from '../grid';
import { formatNumber, mention } from '../spelling';
import { itemsByTime } from './partition';

const MOST_LABELS = 8;

export function summarise(differences: readonly Difference[]): string {
  const counts = tally(differences.map(({ kind }) => kind));
  const parts = Object.entries(DIFFERENCE_KINDS).flatMap(([kind, [singular, plural, verb]]) => {
    const count = counts.get(kind as DifferenceKind);
    return count ? [`${countOf(count, singular, plural)} ${verb}`] : [];
  });
  return parts.join(', ') || 'No differences';
}

/** `"a" | "b"`, or "nothing". */
export function describeItems(items: readonly NewItem[]): string {
  const labels = items.slice(0, MOST_LABELS).map(({ label }) => mention(label));
  if (items.length > MOST_LABELS) labels.push(`${items.length - MOST_LABELS} more`);
  return labels.join(' | ') || 'nothing';
}

/** "1.250 s" or "1.250–1.500 s". */
export function describeTime({ start, end }: { start: number; end: number }): string {
  return start === end ? `${start.toFixed(3)} s` : `${start.toFixed(3)}–${end.toFixed(3)} s`;
}

/** A line for each item, with no counts or numbering, so that a comparison by lines shows only what changed. */
export function listGrid(grid: GridData): string {
  const column = (time: number): string => `${formatNumber(time).padEnd(9)} `;
  const extent = (start: number, end: number): string => `${formatNumber(start)} to ${formatNumber(end)}`;
  const tiers = grid.tiers.map((tier) => {
    const rows = itemsByTime(tier).map(
      ({ start, end, label }) =>
        `${tier.kind === 'point' ? column(start) : column(start) + column(end)}${JSON.stringify(label)}\n`,
    );
    return `\n${tier.kind} tier ${JSON.stringify(tier.name)}, ${extent(tier.start, tier.end)}\n${rows.join('')}`;
  });
  return `grid, ${extent(grid.start, grid.end)}\n${tiers.join('')}`;
}
