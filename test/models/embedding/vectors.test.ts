import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../../server/src/base/numbers';
import { NearestRows } from '../../../server/src/models/embedding/nearest-rows';
import { positionEmbeddings, prosVec } from '../../../server/src/models/embedding/vectors';

// Each segment has an axis of its own, so a sum shows which segments went into it.
const segments = ['a', 'e', 'D', '=', 'aD', 'De', 'aDe', 'e=D'];
const embedding = {
  dimensions: segments.length,
  segments,
  counts: new Uint32Array(segments.length),
  vectors: Float32Array.from(segments.flatMap((row) => segments.map((column) => Number(row === column)))),
};
const partsOf = (vector) => segments.filter((_, axis) => vector[axis] > 0);

test('a position is the sum of the segments that cover it', () => {
  expect(positionEmbeddings(embedding, 'aDe').map(partsOf)).toEqual([
    ['a', 'aD', 'aDe'],
    ['D', 'aD', 'De', 'aDe'],
    ['e', 'De', 'aDe'],
  ]);
});

test('an unseen letter counts as the nearest known one', () => {
  expect(positionEmbeddings(embedding, 'Zz')).toEqual(positionEmbeddings(embedding, 'De'));
});

test.each([
  ['aDe', ['De', 'aDe']],
  ['e=D', ['e=D']],
  ['=e', ['e']],
  ['eD', ['e', 'D']],
  ['', []],
])('ProsVec of %j sums %j', (code, parts) => expect(partsOf(prosVec(embedding, code))).toEqual(parts));

test('the SIMD search agrees with sorting every distance', () => {
  const row = fc.tuple(
    ...[16, 32].map((length) => fc.int8Array({ min: -63, max: 63, minLength: length, maxLength: length })),
  );
  fc.assert(
    fc.property(
      fc.array(row, { maxLength: 40 }),
      row,
      fc.int8Array({ minLength: 16, maxLength: 16 }),
      fc.integer({ min: 1, max: 8 }),
      (rows, [edge, vector], otherEdge, count) => {
        const [low, high] = [Math.min, Math.max].map((pick) =>
          edge.map((value, i) => pick(value, otherEdge[i])),
        );
        const outside = (values) =>
          sum([...values].map((value, i) => Math.max(0, low[i] - value, value - high[i])));
        const index = new NearestRows(rows.length, [16, 32]);
        rows.forEach((parts, at) => parts.forEach((values, part) => index.part(part, at).set(values)));
        const squares = (one, other) => sum([...one].map((value, i) => (value - other[i]) ** 2));
        const expected = rows
          .map(([first, second], at) => ({
            row: at,
            distance: 2 * outside(first) + squares(second, vector),
          }))
          .filter((near) => near.row !== 1)
          .sort((a, b) => a.distance - b.distance);
        expect(index.nearest({ low, high, vector }, [2, 1], count, (at) => at !== 1)).toEqual(
          expected.slice(0, count),
        );
      },
    ),
  );
});
