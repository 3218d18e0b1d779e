// A draft of the tier X is a tier "draft X" with the labels that X would get, and a tier of their probabilities.
import { NEAR_EDGE_SEC } from '../../base/tolerances';
import { middleOf } from '../../prosody/draft';
import type { NewItem } from '../../protocol/grid-change';
import type { GridData, TierData } from '../../textgrid/grid';
import { itemHolding, itemsOf } from '../../textgrid/items';

const DRAFT_NAME = /^\s*draft (.+?)\s*$/i;

/** Tiers named like this get no role, so that no model learns from a model's labels. */
export const draftName = (target: string): string => `draft ${target}`;
export const probabilityName = (target: string): string => `draft ${target} probability`;

export interface Draft {
  /** The name of the tier that it is for, which may not exist yet. */
  readonly target: string;
  readonly tier: number;
  readonly probabilityTier: number;
  /** Those that are not blank. One that was added by hand is certain. */
  readonly labels: readonly (NewItem & { readonly probability: number })[];
}

/** A tier without probabilities is no draft, whatever its name: "draft translation" is somebody's own work. */
export function draftsIn({ tiers }: GridData): Draft[] {
  return tiers.flatMap(({ name }, tier) => {
    const target = DRAFT_NAME.exec(name)?.[1];
    if (target === undefined) return [];
    const probabilityTier = tiers.findIndex((other) => other.name.trim() === probabilityName(target));
    if (probabilityTier < 0) return [];
    const probabilityOf = (item: NewItem): number => {
      const written = tiers[probabilityTier].labels[itemAt(tiers[probabilityTier], item)];
      const probability = Number.parseFloat(written);
      return Number.isNaN(probability) ? 1 : probability;
    };
    const items = itemsOf(tiers[tier]).filter(({ label }) => label.trim());
    return {
      target,
      tier,
      probabilityTier,
      labels: items.map((item) => ({ ...item, probability: probabilityOf(item) })),
    };
  });
}

/** The interval that holds an item's middle, or the point at its time, even if nudged since; else -1. */
export function itemAt(tier: TierData, item: NewItem): number {
  return itemHolding(tier, middleOf(item), tier.kind === 'point' ? NEAR_EDGE_SEC : 0);
}
