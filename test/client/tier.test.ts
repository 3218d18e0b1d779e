import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tier } from '../../client/webview/timeline/tier';
import { timelineGrid } from '../../server/src/service/timeline/grid';
import { readGrid } from '../../server/src/textgrid/read';
import { grid } from '../support/grids';

const rows = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.constantFrom('a', 'b')), { maxLength: 6 });
const grids = fc
  .array(fc.tuple(fc.constantFrom('x', 'y'), rows), { minLength: 1, maxLength: 3 })
  .map((tiers) =>
    readGrid(
      grid(
        tiers.map(([name, items]) => [name, items.map(([time, label]) => `${time} "${label}"`)]),
        3,
      ),
    ),
  );
const sent = (now, earlier?) => timelineGrid({ grid: now }, earlier).tiers;

test('tiers that are sent as changes arrive as they are', () => {
  fc.assert(
    fc.property(grids, grids, (before, now) => {
      const shown = sent(before).map((data, index) => Tier.after(undefined, data, index));
      const patched = sent(now, before).map((data, index) => Tier.after(shown[index], data, index).data);
      expect(patched).toEqual(sent(now));
    }),
  );
});

test('only the changed item is sent', () => {
  const [before, now] = ['b', 'c'].map((label) =>
    readGrid(grid({ x: ['0 1 "a"', `1 2 "${label}"`, '2 3 "a"'] })),
  );
  expect(sent(now, before)[0]).toMatchObject({ labels: ['c'], starts: [1], kept: [1, 1] });
});
