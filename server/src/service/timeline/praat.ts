import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { readGridFile } from '../../textgrid/file';
import type { Grid } from '../../textgrid/grid';
import { mergeGrids } from '../../textgrid/merge';
import { mention } from '../../textgrid/spelling';
import { wholeGrid } from './grid';

/**
 * What Praat changed between two of its saves, as edits of our text. Praat's own file would lose the encoding, the
 * layout, the comments and whatever Praat drops on reading; and edits made here meanwhile would be lost too.
 */
export function editsFromPraat(
  annotation: Annotation,
  before: Uint8Array,
  after: Uint8Array,
): { edits: SpanEdit[]; conflicts: string[] } {
  const { edits, conflicts } = mergeGrids(savedGrid(before), wholeGrid(annotation), savedGrid(after));
  return {
    edits,
    conflicts: conflicts.map(
      ({ tier, start, message }) => `${mention(tier ?? 'grid')} at ${start.toFixed(3)} s: ${message}`,
    ),
  };
}

function savedGrid(bytes: Uint8Array): Grid {
  const { grid } = readGridFile(bytes);
  const fault = grid.faults.find(({ isHarmless }) => !isHarmless);
  if (fault) throw new UserError(`What Praat saved cannot be read: ${fault.message}`);
  return grid;
}
