import { applyEdits, insert, replace, type Span, type SpanEdit } from '../../base/span';
import type { Grid, Tier } from '../grid';
import { writeTier } from '../write';
import { editChronologicalItems } from './chronological-edits';
import { dataOfDraft, type GridDraft, type TierDraft } from './draft';
import { editItemList, editKeptItems, renumber } from './item-edits';
import { TextLayout } from './layout';

const LIST_HEADING = /\s*item *\[\]:( ?)(\(empty\))?/dy;

/** The edits, in the order of the text, that turn a grid into its draft. */
export function editsForDraft(grid: Grid, draft: GridDraft): SpanEdit[] {
  const layout = new TextLayout(grid);
  const edits: SpanEdit[] = [];
  editExtent(layout, grid, draft, edits);
  if (draft.tiers.length !== grid.tiers.length) renumber(layout, grid.countSpan, draft.tiers.length, edits);

  let anchor = editListHeading(layout, draft, edits);
  const staying = new Set<Tier>();
  draft.tiers.forEach((tier, index) => {
    const { source } = tier;
    if (source && !tier.isMoved) {
      staying.add(source);
      editTier(layout, source, tier, index, edits);
      anchor = extentOf(layout, source).end;
      return;
    }
    const lines = source ? movedTier(layout, source, tier, index) : newTier(layout, tier, index);
    // The tier may end in a comment, which must not swallow the rest of the line.
    edits.push(insert(anchor, layout.isLineEnd(anchor) ? lines : lines + layout.lineEnd));
  });
  for (const tier of grid.tiers) if (!staying.has(tier)) edits.push(layout.remove(extentOf(layout, tier)));
  if (grid.form === 'chronological') editChronologicalItems(layout, draft, edits);
  return edits.sort((a, b) => a.start - b.start || a.end - b.end);
}

function editExtent(
  layout: TextLayout,
  source: Grid | Tier,
  draft: GridDraft | TierDraft,
  edits: SpanEdit[],
): void {
  const spell = layout.speller();
  if (!Object.is(draft.start, source.start))
    edits.push(layout.replaceValue(source.startTimeSpan, spell(draft.start)));
  if (!Object.is(draft.end, source.end))
    edits.push(layout.replaceValue(source.endTimeSpan, spell(draft.end)));
}

/** Keeps the "(empty)" of `item []: (empty)` true, and gives the place for a new first tier. */
function editListHeading(layout: TextLayout, draft: GridDraft, edits: SpanEdit[]): number {
  const { grid, text } = layout;
  const afterCount = (LIST_HEADING.lastIndex = layout.after(grid.countSpan.end));
  const heading = LIST_HEADING.exec(text);
  if (!heading) return afterCount;
  const [all, space, empty = ''] = heading;
  const end = afterCount + all.length;
  if (empty && draft.tiers.length > 0) edits.push(replace({ start: end - empty.length, end }, ''));
  if (!empty && draft.tiers.length === 0 && grid.tiers.length > 0)
    edits.push(insert(end, space ? '(empty)' : ' (empty)'));
  return layout.after(end);
}

function editTier(layout: TextLayout, tier: Tier, draft: TierDraft, index: number, edits: SpanEdit[]): void {
  if (index !== tier.index) renumber(layout, tier.numberSpan, index + 1, edits);
  if (draft.name !== tier.name) edits.push(layout.replaceValue(tier.nameSpan, layout.quote(draft.name)));
  editExtent(layout, tier, draft, edits);
  if (layout.form === 'chronological') return;
  editKeptItems(layout, tier, draft, edits);
  if (draft.items) editItemList(layout, tier, draft.items, edits);
}

/** The tier's own text, so that its spellings and comments move with it. */
function movedTier(layout: TextLayout, tier: Tier, draft: TierDraft, index: number): string {
  const extent = extentOf(layout, tier);
  const edits: SpanEdit[] = [];
  editTier(layout, tier, draft, index, edits);
  const within = edits.map(({ start, end, text }) => ({
    start: start - extent.start,
    end: end - extent.start,
    text,
  }));
  return layout.leadOf(extent.start) + applyEdits(layout.slice(extent), within);
}

function newTier(layout: TextLayout, draft: TierDraft, index: number): string {
  return layout.withLineEnds(`\n${writeTier(dataOfDraft(draft), index, layout.form, layout.speller())}`);
}

function extentOf(layout: TextLayout, tier: Tier): Span {
  const { start, end } = tier.span;
  return { start, end: layout.after(end) };
}
