import type { TimeRange } from '../../base/units';
import type { NewItem } from '../../protocol/grid-change';
import type { TierDraft } from '../editor/draft';
import type { TierData } from '../grid';
import { filled } from '../items';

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
  const items = kind === 'interval' ? filled(sorted, { start, end }, (gap) => gap) : sorted;
  return { kind, name: name + CONFLICT_SUFFIX, start, end, items, patches: new Map() };
}
