import type { TimeRange } from '../../base/units';
import type { NewItem } from '../../protocol/grid-change';
import type { TierDraft } from '../editor/draft';
import type { TierData } from '../grid';

/** Ends the name of a tier that holds their side of a conflict. */
export const CONFLICT_SUFFIX = ' (merge conflict: theirs)';

/** A tier with their items wherever ours won, so that the result still opens in Praat and loses neither side. */
export function conflictTier(
  { kind, name }: TierData,
  theirs: readonly NewItem[],
  extent: TimeRange,
): TierDraft {
  const sorted = theirs.toSorted((a, b) => a.start - b.start);
  const start = Math.min(extent.start, sorted[0]?.start ?? Infinity);
  const end = Math.max(extent.end, sorted.at(-1)?.end ?? -Infinity);
  const items: NewItem[] = [];
  let reached = start;
  for (const item of sorted) {
    if (kind === 'interval' && reached < item.start)
      items.push({ start: reached, end: item.start, label: '' });
    items.push(item);
    reached = item.end;
  }
  if (kind === 'interval' && reached < end) items.push({ start: reached, end, label: '' });
  return { kind, name: name + CONFLICT_SUFFIX, start, end, items, patches: new Map() };
}
