import type { Grid, Tier, TierData } from '../grid';
import { columnsOf } from '../items';

/** What a grid should become, with the origin of every part that it has already. */
export interface GridDraft {
  start: number;
  end: number;
  tiers: TierDraft[];
}

export interface TierDraft {
  readonly source?: Tier;
  readonly kind: TierData['kind'];
  /** Tiers without this mark stand in the order that they had. */
  isMoved?: boolean;
  name: string;
  start: number;
  end: number;
  /** Changed items by their index, for as long as none is added or removed. */
  readonly patches: Map<number, ItemDraft>;
  /** All items, in place of `patches`. Those that have a source stand in the order that they had. */
  items?: ItemDraft[];
}

export interface ItemDraft {
  readonly source?: number;
  start: number;
  end: number;
  label: string;
}

export function draftOfGrid(grid: Grid): GridDraft {
  return { start: grid.start, end: grid.end, tiers: grid.tiers.map(draftOfTier) };
}

export function draftOfTier(source: Tier): TierDraft {
  const { kind, name, start, end } = source;
  return { source, kind, name, start, end, patches: new Map() };
}

export function draftOfItem(tier: TierData, item: number): ItemDraft {
  return { source: item, start: tier.starts[item], end: tier.ends[item], label: tier.labels[item] };
}

export function itemsOf({ source, patches, items }: TierDraft): ItemDraft[] {
  return items ?? source?.labels.map((_, item) => patches.get(item) ?? draftOfItem(source, item)) ?? [];
}

export function dataOfDraft(draft: TierDraft): TierData {
  const { kind, name, start, end } = draft;
  return { kind, name, start, end, ...columnsOf(itemsOf(draft)) };
}
