import { expect, test } from 'vitest';
import { shareInterval } from '../../server/src/base/error-rate';

// From R's binom.test.
test.each([
  [0, 200, 0.0, 0.0182753],
  [7, 200, 0.0141855, 0.070781],
  [1000, 2000, 0.4778506, 0.5221494],
  [3, 3, 0.2924018, 1.0],
])('%i of %i', (count, total, low, high) =>
  expect(shareInterval(count, total)).toEqual([expect.closeTo(low, 6), expect.closeTo(high, 6)]),
);
