import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argMax, sum } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { fitKernelRidge, kernelScores } from '../../../server/src/models/classifiers/kernel-ridge';

test('it learns a ring, its scores add up to 1, and training scores each group as its stored model does', () =>
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 81, max: 140 }), (seed, count) => {
      const random = new Random(seed);
      const labels = Uint8Array.from({ length: count }, (_, row) => row % 2);
      const rows = Float32Array.from(
        [...labels].flatMap((label) => {
          const angle = 2 * Math.PI * random.next();
          return [(0.2 + label) * Math.cos(angle), (0.2 + label) * Math.sin(angle), NaN];
        }),
      );
      const groups = Array.from(labels, (_, row) => row % 3);
      const { model, scores } = fitKernelRidge(
        { rows, width: 3, labels, classCount: 2 },
        [1, 1, 1],
        groups,
        3,
      );
      const pairs = Array.from(labels, (_, row) => scores.subarray(2 * row, 2 * row + 2));
      expect(pairs.filter((pair, row) => argMax(pair) !== labels[row]).length).toBeLessThan(count / 20);
      for (const pair of pairs) expect(sum(pair)).toBeCloseTo(1, 3);
      const { heldOut, whole } = kernelScores(model, rows, groups);
      expect(heldOut).toEqual(scores);
      expect(whole).not.toEqual(scores);
    }),
    { numRuns: 8 },
  ));

test('a class that only one group has is unknown to the model that leaves the group out', () => {
  const labels = Uint8Array.from({ length: 30 }, (_, row) => row % 3);
  const { scores } = fitKernelRidge(
    { rows: Float32Array.from(labels), width: 1, labels, classCount: 3 },
    [1],
    [...labels],
    3,
  );
  labels.forEach((label, row) => expect(scores[3 * row + label]).toBeCloseTo(0, 5));
});
