import type { TimeRange } from '../../base/units';
import { describeItems, describeTime } from '../compare/describe';
import { hasSameItems, itemsByTime } from '../compare/partition';
import { describeExtent } from '../diff';
import { draftOfTier, type TierDraft } from '../editor/draft';
import type { Tier, TierData } from '../grid';
import { mention } from '../spelling';
import { adoptItems } from './adopt';
import { conflictTier } from './conflict-tier';
import { mergeIntervals } from './intervals';
import { choose, chooseTime, type Clash, type MergedItems, type Sides } from './outcome';
import { mergePoints } from './points';

/** A true conflict. Times are seconds. */
export interface Conflict extends Partial<Clash>, TimeRange {
  /** Absent for the grid's own extent. */
  tier?: string;
  message: string;
}

/** The merged tier and, if there are conflicts, a tier for their side of them. */
export function mergeTier(tiers: Sides<TierData> & { ours: Tier }, conflicts: Conflict[]): TierDraft[] {
  const { base, ours, theirs } = tiers;
  const name = choose(base.name, ours.name, theirs.name);
  const draft = { ...draftOfTier(ours), name: name ?? ours.name };
  Object.assign(draft, mergeExtent(tiers, conflicts, draft.name));
  if (name === undefined) {
    const message = `we renamed ${mention(base.name)} to ${mention(ours.name)}, and they to ${mention(theirs.name)}`;
    conflicts.push({ tier: draft.name, start: draft.start, end: draft.end, message });
  }

  const merged = mergeItems(tiers);
  if (merged) draft.items = adoptItems(ours, merged.items);
  const clashes = merged?.clashes ?? [];
  for (const clash of clashes) conflicts.push(conflictOf(draft.name, clash));
  if (clashes.length === 0 && name !== undefined) return [draft];
  const theirItems = clashes.flatMap((clash) => clash.theirs);
  return [draft, conflictTier({ ...theirs, kind: ours.kind, name: name ?? theirs.name }, theirItems, draft)];
}

/** Undefined where our items stay as they are. */
function mergeItems(tiers: Sides<TierData>): MergedItems | undefined {
  const { base, ours, theirs } = tiers;
  if (hasSameItems(theirs, base) || hasSameItems(theirs, ours)) return undefined;
  if (hasSameItems(ours, base)) return { items: itemsByTime(theirs), clashes: [] };
  return ours.kind === 'point' ? mergePoints(tiers) : mergeIntervals(tiers);
}

/** Where both sides changed an end, the wider extent holds the items of both. */
export function mergeExtent(
  { base, ours, theirs }: Sides<TimeRange>,
  conflicts: Conflict[],
  tier?: string,
): TimeRange {
  const [start, end] = [
    chooseTime(base.start, ours.start, theirs.start),
    chooseTime(base.end, ours.end, theirs.end),
  ];
  const extent = {
    start: start ?? Math.min(ours.start, theirs.start),
    end: end ?? Math.max(ours.end, theirs.end),
  };
  if (start === undefined || end === undefined || extent.start > extent.end) {
    if (extent.start > extent.end)
      [extent.start, extent.end] = [Math.min(ours.start, theirs.start), Math.max(ours.end, theirs.end)];
    const message = `our extent is ${describeExtent(ours)} and theirs ${describeExtent(theirs)}; the result spans both`;
    conflicts.push({ tier, ...extent, message });
  }
  return extent;
}

function conflictOf(tier: string, clash: Clash): Conflict {
  const sides = [clash.ours, clash.theirs].filter((items) => items.length > 0);
  const items = sides.length > 0 ? sides : [clash.base];
  const start = Math.min(...items.map((each) => each[0]?.start ?? Infinity));
  const end = Math.max(...items.map((each) => each.at(-1)?.end ?? -Infinity));
  const [ours, theirs] = [describeItems(clash.ours), describeItems(clash.theirs)];
  const message =
    ours === theirs
      ? `both moved ${ours}: ${describeFirstDifference(clash)}`
      : `we have ${ours} and they ${theirs}${clash.base.length > 0 ? `, for ${describeItems(clash.base)}` : ''}`;
  return { tier, start, end, message, ...clash };
}

function describeFirstDifference({ ours, theirs }: Clash): string {
  const at = ours.findIndex(
    ({ start, end }, index) => start !== theirs[index]?.start || end !== theirs[index].end,
  );
  if (at < 0 || at >= theirs.length) return 'the labels differ further on';
  return `we have ${mention(ours[at].label)} at ${describeTime(ours[at])}, and they at ${describeTime(theirs[at])}`;
}
