import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { quickToApply } from '../../server/src/lsp/editing/quick-edits';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGrid } from '../../server/src/textgrid/read';
import { contentOf, grid as gridText } from '../support/grids';

function splitFirst(count: number) {
  const grid = readGrid(gridText({ words: Array.from({ length: count }, (_, at) => `${at} ${at + 1} "a"`) }));
  const all = editGrid(grid, [{ kind: 'splitInterval', tier: 0, time: 0.5 }]);
  return [all, quickToApply(grid.text, all)].map((edits) => ({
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

test('renumbering a very long grid is one edit to the end of the text', () => {
  const { text } = splitFirst(20_000)[1].grid;
  const numbers = [...text.matchAll(/(?<=intervals \[)\d+/g)].map(({ 0: old, index }, at) => ({
    start: index,
    end: index + old.length,
    text: String(at + 1),
  }));
  const edits = quickToApply(text, numbers);
  expect(edits.map(({ end }) => end)).toEqual([text.length]);
  expect(applyEdits(text, edits) === applyEdits(text, numbers)).toBe(true);
});
