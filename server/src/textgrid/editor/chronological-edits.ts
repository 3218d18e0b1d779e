import { firstWhere } from '../../base/numbers';
import { insert, replace, type SpanEdit } from '../../base/span';
import type { Tier } from '../grid';
import { tierComment } from '../write';
import type { GridDraft, TierDraft } from './draft';
import { editKeptItems, renumber, writePraatItem } from './item-edits';
import type { TextLayout } from './layout';

/** The edits below the tiers' headings, where the items of all tiers stand mixed, each with its tier's number. */
export function editChronologicalItems(layout: TextLayout, draft: GridDraft, edits: SpanEdit[]): void {
  const kept = new Set(draft.tiers.map((tier) => tier.source));
  for (const tier of layout.grid.tiers.filter((each) => !kept.has(each))) {
    tier.labels.forEach((_, item) => edits.push(layout.remove(tier.itemSpan(item), true)));
  }
  draft.tiers.forEach((tier, index) => {
    if (!tier.source) return;
    editKeptItems(layout, tier.source, tier, edits);
    if (index !== tier.source.index || tier.name !== tier.source.name)
      reheadItems(layout, tier.source, tier, index, edits);
  });
  const additions = draft.tiers.flatMap((tier, index) => newItems(layout, tier, index));
  for (const { edit } of additions.sort((a, b) => a.time - b.time)) edits.push(edit);
}

function reheadItems(
  layout: TextLayout,
  tier: Tier,
  draft: TierDraft,
  index: number,
  edits: SpanEdit[],
): void {
  const [oldComment, newComment] = [tierComment(tier.name), tierComment(draft.name)];
  for (const item of draft.items?.map(({ source }) => source) ?? tier.labels.keys()) {
    if (item === undefined) continue;
    const { start } = tier.itemSpan(item);
    if (oldComment !== newComment && layout.text.startsWith(oldComment, start)) {
      edits.push(replace({ start, end: start + oldComment.length }, newComment));
    }
    renumber(layout, tier.itemNumberSpan(item), index + 1, edits);
  }
}

/** A new item goes where its time belongs, as long as that is between its neighbours on its own tier. */
function newItems(layout: TextLayout, draft: TierDraft, index: number): { time: number; edit: SpanEdit }[] {
  const { grid, lineEnd } = layout;
  const { source, items = [] } = draft;
  const spell = layout.speller(source);
  const limits = new Array<number>(items.length);
  let limit = Infinity;
  for (let position = items.length - 1; position >= 0; position--) {
    const item = items[position].source;
    if (source && item !== undefined) limit = source.startSpan(item).start;
    limits[position] = limit;
  }

  let anchor = (grid.tiers.at(-1)?.span ?? grid.countSpan).end;
  return items.flatMap((item, position) => {
    if (source && item.source !== undefined) {
      anchor = source.labelSpan(item.source).end;
      return [];
    }
    for (const other of grid.tiers) {
      const isLater = (at: number): boolean =>
        other.starts[at] > item.start || (other.starts[at] === item.start && other.index >= index);
      const before = firstWhere(other.labels.length, isLater) - 1;
      const end = before < 0 ? 0 : other.labelSpan(before).end;
      if (end > anchor && end < limits[position]) anchor = end;
    }
    const lines = lineEnd + lineEnd + writePraatItem(layout, draft, item, index + 1, spell);
    return [{ time: item.start, edit: insert(layout.after(anchor), lines) }];
  });
}
