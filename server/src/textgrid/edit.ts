import type { SpanEdit } from '../base/span';
import type { GridChange } from '../protocol/grid-change';
import { draftChanges } from './editor/changes';
import { editsForDraft } from './editor/grid-edits';
import type { Grid } from './grid';

/**
 * The smallest text edits that make these changes, in the layout that the text has. Counts and `[n]` numbers follow.
 * Labels and edges change first, then items are removed and merged, and last come splits and insertions, whose times
 * therefore refer to the result of the others. Throws UserError for a change that would break a tier.
 */
export function editGrid(grid: Grid, changes: readonly GridChange[]): SpanEdit[] {
  return editsForDraft(grid, draftChanges(grid, changes));
}
