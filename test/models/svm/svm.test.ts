import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cancellation } from '../../../server/src/base/cancel';
import { Random } from '../../../server/src/base/random';
import { svmMargins } from '../../../server/src/models/svm/svm';

const never = new Cancellation();

function ring(count: number, seed: number) {
  const random = new Random(seed);
  const rows = Array.from({ length: count }, () => [random.normal(), random.normal()]);
  return { rows, labels: rows.map(([x, y]) => Math.hypot(x, y) > 1.6) };
}

test('a ring, which no line separates, is learnt', () => {
  const [training, tested] = [ring(1500, 1), ring(500, 2)];
  const margins = svmMargins(training.rows, training.labels, tested.rows, never);
  expect(margins.filter((margin, row) => margin > 0 === tested.labels[row]).length).toBeGreaterThan(480);
});

test('a rare class weighs as much as a common one', () => {
  const random = new Random(3);
  const labels = Array.from({ length: 2000 }, (_, row) => row % 10 === 0);
  const rows = labels.map((label) => [random.normal(label ? 1 : -1)]);
  const [below, above] = svmMargins(rows, labels, [[-0.4], [0.4]], never);
  expect(below).toBeLessThan(0);
  expect(above).toBeGreaterThan(0);
});

test("a feature's unit and origin make no difference", () => {
  const { rows, labels } = ring(150, 4);
  const plain = svmMargins(rows, labels, rows, never);
  const scales = fc.constantFrom(0.001, 0.5, 1000);
  fc.assert(
    fc.property(scales, fc.integer({ min: -500, max: 500 }), (scale, offset) => {
      const moved = rows.map(([x, y]) => [x * scale + offset, y]);
      svmMargins(moved, labels, moved, never).forEach((margin, row) =>
        expect(margin).toBeCloseTo(plain[row], 1),
      );
    }),
    { numRuns: 10, seed: 1 },
  );
});

test('missing, constant and repeated values give finite margins', () => {
  const row = fc.array(fc.constantFrom(NaN, 0, 1, 1, -1e6), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 30 }), (rows) => {
      const labels = rows.map((_, at) => at % 3 === 0);
      expect(svmMargins(rows, labels, rows, never).every(Number.isFinite)).toBe(true);
    }),
    { numRuns: 50, seed: 1 },
  );
});
