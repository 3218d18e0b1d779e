import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completions } from '../../client/webview/timeline/completions';
import {
  addBoundaries,
  moveBoundary,
  removeBoundary,
  roomToMove,
  tiersAlignedAt,
} from '../../client/webview/timeline/gestures';
import { Tier } from '../../client/webview/timeline/tier';
import { Viewport } from '../../client/webview/timeline/viewport';
import { applyEdits } from '../../server/src/base/span';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGrid } from '../../server/src/textgrid/read';
import { grid } from '../support/grids';

const TIERS = {
  words: ['0 1 "ma"', '1 3 "li"'],
  phones: ['0 0.5 "m"', '0.5 1 "a"', '1 2 "l"', '2 3 "i"'],
  breaks: ['1 "2"', '3 "4"'],
};
const TEXT = grid(TIERS);
const tiersOf = (text) => readGrid(text).tiers.map((tier) => new Tier(tier, tier.index));
const after = (text, gesture) => applyEdits(text, editGrid(readGrid(text), gesture(tiersOf(text))));
const cursor = (time) => ({ start: time, end: time });

test('aligned boundaries and points move together, and nothing else changes', () => {
  expect(after(TEXT, (tiers) => moveBoundary(tiersAlignedAt(tiers, 1), 1, 1.25))).toBe(
    grid({
      words: ['0 1.25 "ma"', '1.25 3 "li"'],
      phones: ['0 0.5 "m"', '0.5 1.25 "a"', '1.25 2 "l"', '2 3 "i"'],
      breaks: ['1.25 "2"', '3 "4"'],
    }),
  );
});

test('a boundary stops short of its nearest neighbour on any tier that moves', () => {
  const tiers = tiersOf(TEXT);
  expect(roomToMove(tiers, 1)).toEqual({ start: 0.501, end: 1.999 });
  expect(roomToMove([tiers[0]], 1)).toEqual({ start: 0.001, end: 2.999 });
  expect(moveBoundary(tiers, 1, 2)).toEqual([]);
});

test('edges that differ by rounding move as one', () => {
  const text = grid({ words: ['0 1 "a"', '1.0000001 3 "b"'] });
  expect(after(text, (tiers) => moveBoundary(tiers, 1, 2))).toBe(grid({ words: ['0 2 "a"', '2 3 "b"'] }));
});

test('a selection gets a boundary at each end that lacks one', () => {
  expect(after(TEXT, ([words]) => addBoundaries(words, { start: 1, end: 2 }))).toBe(
    grid({ ...TIERS, words: ['0 1 "ma"', '1 2 "li"', '2 3 ""'] }),
  );
  expect(addBoundaries(tiersOf(TEXT)[0], cursor(0))).toEqual([]);
});

test('a selection in a gap becomes an interval', () => {
  const text = grid({ words: ['0 1 "a"', '2 3 "b"'] });
  expect(after(text, ([words]) => addBoundaries(words, { start: 1.2, end: 1.8 }))).toBe(
    grid({ words: ['0 1 "a"', '1.2 1.8 ""', '2 3 "b"'] }),
  );
});

test('removing what was added gives the same text back', () => {
  fc.assert(
    fc.property(
      fc.nat(2),
      fc.integer({ min: 1, max: 299 }).filter((step) => step % 50 !== 0),
      (tier, step) => {
        const added = after(TEXT, (tiers) => addBoundaries(tiers[tier], cursor(step / 100)));
        expect(added).not.toBe(TEXT);
        expect(after(added, (tiers) => removeBoundary(tiers[tier], step / 100))).toBe(TEXT);
      },
    ),
  );
});

test('a search by time finds what a scan finds, whatever the order of the items', () => {
  const span = fc.tuple(fc.nat(30), fc.nat(8)).map(([start, length]) => ({ start, end: start + length }));
  fc.assert(
    fc.property(fc.array(span), span, (items, range) => {
      const data = {
        starts: items.map(({ start }) => start),
        ends: items.map(({ end }) => end),
        labels: items.map(() => ''),
      };
      const found = new Tier(data, 0).within(range).map(({ index }) => index);
      const scanned = [...items.keys()].filter(
        (i) => items[i].end >= range.start && items[i].start <= range.end,
      );
      expect(found.sort((a, b) => a - b)).toEqual(scanned);
    }),
  );
});

test('the view stays inside the recording, and zooms about its anchor', () => {
  const view = Object.assign(new Viewport(), { whole: { start: 0, end: 100 }, width: 1000 });
  view.show({ start: 40, end: 50 });
  const x = view.xOf(42);
  view.zoomBy(0.5, 42);
  expect([view.start, view.end, view.xOf(42)]).toEqual([41, 46, x]);
  view.panBy(1e6);
  expect([view.start, view.end]).toEqual([95, 100]);
});

test("completion offers prefixes first, and the tier's own labels before the vocabulary", () => {
  const [tier] = tiersOf(grid({ tones: ['1 "L+H*"', '2 "H*"', '3 "H-"', '4 "H-"'] }));
  expect(completions(tier, ['H+!H*', 'L%'], 'h')).toEqual(['H-', 'H*', 'H+!H*', 'L+H*']);
});
