import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { clamp } from '../../base/numbers';
import type { GridChange } from '../../protocol/grid-change';
import type { Grid } from '../grid';
import { draftOfGrid, type GridDraft, type TierDraft } from './draft';
import { changeItems, placeItems } from './item-changes';

type AddTier = Extract<GridChange, { kind: 'addTier' }>;

/** Works out what the grid becomes. */
export function draftChanges(grid: Grid, changes: readonly GridChange[]): GridDraft {
  const draft = draftOfGrid(grid);
  const removed = new Set<TierDraft>();
  const moves: [TierDraft, number][] = [];
  const ofTiers = changes.filter((change) => change.kind !== 'addTier');
  for (const [index, ofTier] of groupBy(ofTiers, (change) => change.tier)) {
    const tier: TierDraft | undefined = draft.tiers[index];
    if (!tier) throw new UserError(`The grid has no tier ${index + 1}.`);
    changeItems(grid.tiers[index], tier, ofTier);
    for (const change of ofTier) {
      if (change.kind === 'renameTier') tier.name = change.name;
      else if (change.kind === 'removeTier') removed.add(tier);
      else if (change.kind === 'moveTier' && change.to !== index) moves.push([tier, change.to]);
    }
  }

  const additions = changes.filter((change) => change.kind === 'addTier');
  const additionsAt = groupBy(additions, ({ at }) => clamp(at, 0, grid.tiers.length));
  const addedAt = (at: number): TierDraft[] =>
    (additionsAt.get(at) ?? []).map((change) => newTier(grid, change));
  draft.tiers = [...draft.tiers.flatMap((tier, at) => [...addedAt(at), tier]), ...addedAt(grid.tiers.length)];
  draft.tiers = draft.tiers.filter((tier) => !removed.has(tier));
  for (const [tier, to] of moves) {
    if (removed.has(tier)) continue;
    draft.tiers.splice(draft.tiers.indexOf(tier), 1);
    draft.tiers.splice(clamp(to, 0, draft.tiers.length), 0, tier);
    tier.isMoved = true;
  }
  return draft;
}

function newTier({ start, end }: Grid, { name, tierKind: kind, items }: AddTier): TierDraft {
  const tier: TierDraft = { kind, name, start, end, patches: new Map() };
  for (const item of items) {
    tier.start = Math.min(tier.start, item.start);
    tier.end = Math.max(tier.end, item.end);
  }
  const blank = kind === 'interval' ? [{ start: tier.start, end: tier.end, label: '' }] : [];
  const insertions = items.map((item) => ({ ...item, kind: 'insertItem' as const, tier: 0 }));
  tier.items = placeItems(tier, blank, insertions);
  return tier;
}
