import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { Cancellation } from '../../../server/src/base/cancel';
import { argMax, sum } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { logProbabilities, networkSchema, trainNetwork } from '../../../server/src/models/network/network';

/** No line parts these classes: two are opposite pairs of quadrants, and the third is the centre. */
function examples(count: number, seed: number) {
  const random = new Random(seed);
  const points = Array.from({ length: count }, () => [random.normal(), random.normal()]);
  const labels = Uint8Array.from(points, ([x, y]) => (Math.hypot(x, y) < 0.7 ? 2 : Number(x * y > 0)));
  return {
    rows: Float32Array.from(points.flatMap(([x, y]) => [1000 * x + 500, y, 7])),
    width: 3,
    labels,
    classCount: 3,
  };
}

const train = () => trainNetwork(examples(2000, 1), { noise: 0, keptShare: 0.9 }, new Cancellation());
const network = train();

test('it learns classes that no line parts, whatever the scale of the features', () => {
  const { rows, labels } = examples(500, 2);
  const scores = logProbabilities(network, rows);
  const right = labels.filter((label, row) => argMax(scores.subarray(3 * row, 3 * row + 3)) === label);
  expect(right.length / labels.length).toBeGreaterThan(0.9);
});

test('probabilities sum to 1 for any input, missing and infinite ones included', () =>
  fc.assert(
    fc.property(fc.float32Array({ minLength: 3, maxLength: 3 }), (row) => {
      expect(sum(logProbabilities(network, row).map(Math.exp))).toBeCloseTo(1, 4);
    }),
  ));

test('a feature that never varied in training has no effect', () => {
  const [usual, strange] = [7, 50].map(
    (value) => logProbabilities(network, Float32Array.of(900, 1, value))[1],
  );
  expect(strange).toBeCloseTo(usual, 4);
});

test('training is repeatable, and the schema checks its shape', () => {
  expect(train()).toEqual(network);
  expect(v.is(networkSchema(3, 3), network)).toBe(true);
  expect(v.is(networkSchema(4, 3), network)).toBe(false);
  expect(v.is(networkSchema(3, 3), { ...network, weights: network.weights.slice(1) })).toBe(false);
});
