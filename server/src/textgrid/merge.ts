import type { SpanEdit } from '../base/span';
import { matchTiers } from './compare/match-tiers';
import { hasSameItems, itemsByTime } from './compare/partition';
import { isSameExtent, longestRise } from './diff';
import { draftOfTier, type TierDraft } from './editor/draft';
import { editsForDraft } from './editor/grid-edits';
import type { Grid, GridData, Tier, TierData } from './grid';
import { CONFLICT_SUFFIX } from './merge/conflict-tier';
import { mergeExtent, mergeTier, type Conflict } from './merge/tier';

export type { Conflict };

/** One tier in each of the versions that have it. */
interface Lineage {
  base?: TierData;
  ours?: Tier;
  theirs?: TierData;
}

/**
 * A three-way merge by time, as edits to our text. Where the sides conflict, ours stays in its tier and theirs goes
 * into a new tier below it. `base` is undefined if both sides made the file.
 */
export function mergeGrids(
  base: GridData | undefined,
  ours: Grid,
  theirs: GridData,
): { edits: SpanEdit[]; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  const extent = mergeExtent({ base: base ?? { start: NaN, end: NaN }, ours, theirs }, conflicts);
  const tiers = lineagesOf(base?.tiers ?? [], ours.tiers, theirs.tiers).flatMap((lineage) =>
    mergeLineage(lineage, conflicts),
  );
  const inPlace = longestRise(tiers.flatMap(({ source }) => source?.index ?? []));
  for (const tier of tiers) tier.isMoved = tier.source && !inPlace.has(tier.source.index);
  return { edits: editsForDraft(ours, { ...extent, tiers }), conflicts };
}

/** In our order, unless only they changed it. A tier that one side lacks follows the one that it follows on the other. */
function lineagesOf(
  base: readonly TierData[],
  ours: readonly Tier[],
  theirs: readonly TierData[],
): Lineage[] {
  const [inOurs, inTheirs] = [matchTiers(base, ours), matchTiers(base, theirs)];
  const lineages = new Map<TierData, Lineage>();
  const register = (lineage: Lineage): void => {
    if (lineage.ours) lineages.set(lineage.ours, lineage);
    if (lineage.theirs) lineages.set(lineage.theirs, lineage);
  };
  const inherited = base.map((tier) => ({ base: tier, ours: inOurs.get(tier), theirs: inTheirs.get(tier) }));
  inherited.forEach(register);
  const isNew = (tier: TierData): boolean => !lineages.has(tier);
  for (const [our, their] of matchTiers(ours.filter(isNew), theirs.filter(isNew))) {
    if (our.name === their.name) register({ ours: our, theirs: their });
  }

  const ourOrder = ours.map((tier) => lineages.get(tier) ?? { ours: tier });
  const theirOrder = theirs.map((tier) => lineages.get(tier) ?? { theirs: tier });
  const isShared = (lineage: Lineage): boolean => !!(lineage.base && lineage.ours && lineage.theirs);
  const baseOrder = inherited.filter(isShared);
  const hasBaseOrder = (order: Lineage[]): boolean =>
    order.filter(isShared).every((each, at) => each === baseOrder[at]);
  return hasBaseOrder(ourOrder) && !hasBaseOrder(theirOrder)
    ? weave(theirOrder, ourOrder)
    : weave(ourOrder, theirOrder);
}

function weave(leading: Lineage[], other: Lineage[]): Lineage[] {
  const followers = new Map<Lineage | undefined, Lineage[]>(
    [undefined, ...leading].map((lineage) => [lineage, []]),
  );
  let leader: Lineage | undefined;
  for (const lineage of other) {
    if (followers.has(lineage)) leader = lineage;
    else followers.get(leader)?.push(lineage);
  }
  return [...followers].flatMap(([lineage, following]) => (lineage ? [lineage, ...following] : following));
}

function mergeLineage({ base, ours, theirs }: Lineage, conflicts: Conflict[]): TierDraft[] {
  if (ours && theirs) return mergeTier({ base: base ?? blankLike(ours, theirs), ours, theirs }, conflicts);
  const tier = ours ?? theirs;
  if (!tier) return [];
  const { kind, name, start, end } = tier;
  const draft: TierDraft = ours
    ? draftOfTier(ours)
    : { kind, name, start, end, items: itemsByTime(tier), patches: new Map() };
  if (!base) return [draft];
  if (name === base.name && isSameExtent(tier, base) && hasSameItems(tier, base)) return [];
  const [remover, changer] = ours ? ['they', 'we'] : ['we', 'they'];
  conflicts.push({
    tier: name,
    start,
    end,
    message: `${remover} removed the tier and ${changer} changed it, so it is kept`,
  });
  return [ours ? draft : { ...draft, name: name + CONFLICT_SUFFIX }];
}

/** The base of a tier that both sides added. */
function blankLike({ kind, name, start, end }: TierData, theirs: TierData): TierData {
  const hasInterval = kind === 'interval' && isSameExtent({ start, end }, theirs);
  const [starts, ends, labels] = hasInterval ? [[start], [end], ['']] : [[], [], []];
  return { kind, name, start: NaN, end: NaN, starts, ends, labels };
}
