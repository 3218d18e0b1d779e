import type { Span } from '../../base/span';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { formatTime } from './time';

export interface OutlineEntry {
  readonly kind: 'tier' | 'stretch' | 'interval' | 'point';
  /** Never blank. */
  readonly name: string;
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children?: readonly OutlineEntry[];
}

/** Editors ask for the outline after every edit. Tiers that do not fit in this many labels are listed in stretches. */
const MAX_LISTED_LABELS = 4000;
const STRETCHES_PER_TIER = 100;
const LEAST_ITEMS_PER_STRETCH = 20;

/** Each tier, with its labelled items. */
export function outline({ grid, layout }: Annotation): OutlineEntry[] {
  const labelled = grid.tiers.map(({ labels }) =>
    labels.reduce((count, label) => count + (label ? 1 : 0), 0),
  );
  const listed = new Set<Tier>();
  let room = MAX_LISTED_LABELS;
  for (const tier of grid.tiers.toSorted((a, b) => labelled[a.index] - labelled[b.index])) {
    room -= labelled[tier.index];
    if (room >= 0) listed.add(tier);
  }

  return grid.tiers.map((tier) => {
    const count = tier.labels.length;
    return {
      kind: 'tier',
      name: displayName(tier.name) || `(tier ${tier.index + 1})`,
      detail: [layout.tiers[tier.index].role, countOf(count, tier.kind)].filter(Boolean).join(', '),
      span: { start: tier.span.start, end: count > 0 ? tier.itemSpan(count - 1).end : tier.span.end },
      nameSpan: tier.nameSpan,
      children: listed.has(tier) ? labelEntries(tier) : stretchEntries(tier),
    };
  });
}

function labelEntries(tier: Tier): OutlineEntry[] {
  return tier.labels.flatMap((label, item) => {
    const name = displayName(label);
    if (name === '') return [];
    const detail = formatTimes(tier.starts[item], tier.ends[item]);
    return { kind: tier.kind, name, detail, span: tier.itemSpan(item), nameSpan: tier.labelSpan(item) };
  });
}

function stretchEntries(tier: Tier): OutlineEntry[] {
  const count = tier.labels.length;
  const size = Math.max(LEAST_ITEMS_PER_STRETCH, Math.ceil(count / STRETCHES_PER_TIER));
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => {
    const [first, last] = [index * size, Math.min(count, (index + 1) * size) - 1];
    return {
      kind: 'stretch',
      name: formatTimes(tier.starts[first], tier.ends[last]),
      detail: displayName(tier.labels.slice(first, first + LEAST_ITEMS_PER_STRETCH).join(' ')),
      span: { start: tier.itemSpan(first).start, end: tier.itemSpan(last).end },
      nameSpan: tier.labelSpan(first),
    };
  });
}

export function formatTimes(start: number, end: number): string {
  return start === end ? formatTime(start) : `${formatTime(start)}–${formatTime(end)}`;
}

/** A label on one line, trimmed and cut short. */
export function displayName(label: string): string {
  return mention(label.trim()).slice(1, -1).trim();
}
