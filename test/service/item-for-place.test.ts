import { expect, test } from 'vitest';
import { itemForPlace } from '../../server/src/service/item-for-place';

const tier = (...edges: number[]) => ({
  kind: 'interval' as const,
  name: '',
  start: 0,
  end: 4,
  starts: edges.slice(0, -1),
  ends: edges.slice(1),
  labels: edges.slice(1).map(String),
});
const grid = { start: 0, end: 4, tiers: [tier(0, 2, 4), tier(0, 1, 2, 3, 4), tier()] };

test.each([
  [
    { start: 2, end: 4 },
    { tier: 0, item: 1 },
  ],
  [
    { start: 1.01, end: 1.99 },
    { tier: 1, item: 1 },
  ],
  [
    { start: 2, end: 4, tier: 1 },
    { tier: 1, item: 2 },
  ],
  [
    { start: 3, end: 4, tier: 2 },
    { tier: 1, item: 3 },
  ],
  [
    { start: 9, end: 9, tier: 7 },
    { tier: 1, item: 3 },
  ],
])('%o is at %o', (place, expected) => expect(itemForPlace(grid, place)).toEqual(expected));

test('a grid without items has no place', () => {
  expect(itemForPlace({ ...grid, tiers: [tier()] }, { start: 0, end: 1 })).toBeUndefined();
});
