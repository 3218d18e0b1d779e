import { UserError } from '../base/errors';
import type { SpanEdit } from '../base/span';
import type { Grid } from './grid';
import { lineEndOf } from './lines';
import { readHeader } from './reader/header';
import { Scanner } from './reader/scanner';
import { remarksOf } from './remarks';
import { writeGrid } from './write';

/**
 * The edits that give a grid Praat's layout. Only what stands between the values changes, and not where that holds a
 * comment, so nothing can be lost. Throws UserError for a text that Praat cannot read in full.
 */
export function formatGrid(grid: Grid): SpanEdit[] {
  const fault = grid.faults.find(({ isHarmless }) => !isHarmless);
  if (fault) throw new UserError(`The grid is not formatted while it has this fault. ${fault.message}.`);
  const { text } = grid;
  if (grid.form === 'foreign') return [];
  const model = writeGrid(grid, grid.form);
  const lineEnd = lineEndOf(text);
  const remarks = remarksOf(grid);
  const edits: SpanEdit[] = [];
  let nextRemark = 0;
  const lay = (start: number, end: number, layout: string): void => {
    while (nextRemark < remarks.length && remarks[nextRemark].end <= start) nextRemark++;
    if (nextRemark < remarks.length && remarks[nextRemark].start < end) return;
    const laidOut = lineEnd === '\n' ? layout : layout.replaceAll('\n', lineEnd);
    if (text.slice(start, end) !== laidOut) edits.push({ start, end, text: laidOut });
  };

  const [own, praat] = [text, model].map((each) => new Scanner(each, readHeader(each).end));
  lay(0, own.end, model.slice(0, praat.end));
  while (praat.next() !== 'end') {
    const isOtherValue = own.next() !== praat.kind || (own.kind === 'number' && own.value !== praat.value);
    if (grid.form === 'chronological' && isOtherValue) {
      throw new UserError('The items are not in the order that Praat writes: convert the grid to sort them.');
    }
    lay(own.gapStart, own.start, model.slice(praat.gapStart, praat.start));
  }
  lay(own.end, text.length, model.slice(praat.gapStart));
  return edits;
}
