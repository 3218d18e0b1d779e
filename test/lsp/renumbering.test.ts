import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { withoutSlowRenumbering } from '../../server/src/lsp/editing/renumbering';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGrid } from '../../server/src/textgrid/read';
import { contentOf, grid as gridText } from '../support/grids';

function splitFirst(count: number) {
  const grid = readGrid(gridText({ words: Array.from({ length: count }, (_, at) => `${at} ${at + 1} "a"`) }));
  const all = editGrid(grid, [{ kind: 'splitInterval', tier: 0, time: 0.5 }]);
  return [all, withoutSlowRenumbering(grid.text, all)].map((edits) => ({
    editCount: edits.length,
    grid: readGrid(applyEdits(grid.text, edits)),
  }));
}

test('a grid of ordinary length is renumbered', () => {
  const [all, kept] = splitFirst(3000);
  expect(kept.grid.text).toBe(all.grid.text);
});

test('a very long grid gets the same items and counts from a few edits', () => {
  const [all, kept] = splitFirst(20_000);
  expect(kept.editCount).toBeLessThan(5);
  expect([contentOf(kept.grid), kept.grid.faults]).toEqual([contentOf(all.grid), []]);
});
