import type { NewItem } from '../../protocol/grid-change';
import { isSameItem } from '../compare/partition';
import { draftOfItem, type ItemDraft } from '../editor/draft';
import type { TierData } from '../grid';

/** Gives each merged item the place in our tier that it can take with the fewest edits. */
export function adoptItems(ours: TierData, merged: readonly NewItem[]): ItemDraft[] {
  const drafts: ItemDraft[] = [];
  let free = 0;
  let unplaced = 0;
  /** Changed items take the places of those that are gone, in order. */
  const placeUpTo = (source: number, position: number): void => {
    for (; unplaced < position; unplaced++)
      drafts.push({ ...merged[unplaced], source: free < source ? free++ : undefined });
  };
  for (let source = 0, position = 0; source < ours.labels.length && position < merged.length;) {
    const own = draftOfItem(ours, source);
    if (isSameItem(own, merged[position])) {
      placeUpTo(source, position);
      drafts.push(own);
      free = ++source;
      unplaced = ++position;
    } else if (own.start < merged[position].start) source++;
    else position++;
  }
  placeUpTo(ours.labels.length, merged.length);
  return drafts;
}
