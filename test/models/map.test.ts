import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cancellation, Cancelled } from '../../server/src/base/cancel';
import { sum } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { findAffinities } from '../../server/src/models/map/affinities';
import { cluster } from '../../server/src/models/map/clusters';
import { Repulsion } from '../../server/src/models/map/repulsion';
import { tsne } from '../../server/src/models/map/tsne';

const going = new Cancellation();

/** Clouds of the given sizes, far apart in ten dimensions. */
function clouds(sizes) {
  const random = new Random(1);
  const cloudOf = sizes.flatMap((size, cloud) => Array(size).fill(cloud));
  const vectors = cloudOf.map((cloud) =>
    Float32Array.from({ length: 10 }, (_, axis) => random.normal(axis === cloud ? 9 : 0)),
  );
  return { vectors, cloudOf };
}

test('the tree gives nearly the forces of all pairs', () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 30, max: 120 }),
      fc.constantFrom(0.01, 1, 30),
      (seed, count, spread) => {
        const random = new Random(seed);
        const at = Float64Array.from({ length: 2 * count }, () => random.normal(0, spread));
        const [forces, exact] = [new Float64Array(at.length), new Float64Array(at.length)];
        const normaliser = new Repulsion(at).compute(forces);
        let exactNormaliser = -count;
        for (let a = 0; a < at.length; a += 2) {
          for (let b = 0; b < at.length; b += 2) {
            const kernel = 1 / (1 + (at[a] - at[b]) ** 2 + (at[a + 1] - at[b + 1]) ** 2);
            exactNormaliser += kernel;
            for (const axis of [0, 1]) exact[a + axis] += kernel ** 2 * (at[a + axis] - at[b + axis]);
          }
        }
        expect(Math.abs(normaliser / exactNormaliser - 1)).toBeLessThan(0.05);
        expect(Math.hypot(...forces.map((force, i) => force - exact[i])) / Math.hypot(...exact)).toBeLessThan(
          0.1,
        );
      },
    ),
  );
});

test("each point's neighbours have the perplexity that was asked for", () => {
  const { perPoint, probabilities } = findAffinities(clouds([60, 60]).vectors, 10, going);
  for (let from = 0; from < probabilities.length; from += perPoint) {
    const row = probabilities.subarray(from, from + perPoint);
    expect(sum(row)).toBeCloseTo(1);
    expect(Math.exp(-sum(row.map((p) => p * Math.log(p))))).toBeCloseTo(10, 2);
  }
});

test('clouds stay apart on the map, which is the same every time', () => {
  const { vectors, cloudOf } = clouds([80, 60, 40]);
  const at = tsne(vectors, going);
  const distance = (a, b) =>
    a === b ? Infinity : Math.hypot(at[2 * a] - at[2 * b], at[2 * a + 1] - at[2 * b + 1]);
  const nearest = (a) =>
    [...vectors.keys()].reduce((best, b) => (distance(a, b) < distance(a, best) ? b : best));
  expect(cloudOf.map((_, point) => cloudOf[nearest(point)])).toEqual(cloudOf);
  expect(tsne(vectors, going)).toEqual(at);
});

test.each([0, 1, 2, 3, 150])('%i equal vectors get finite places and one cluster', (count) => {
  const vectors = Array.from({ length: count }, () => Float32Array.of(1, 2));
  expect([...tsne(vectors, going)].filter(Number.isFinite)).toHaveLength(2 * count);
  expect(cluster(vectors, 4)).toEqual(Array(count).fill(0));
});

test('clusters are numbered by size', () => {
  const { vectors, cloudOf } = clouds([20, 50, 35]);
  expect(cluster(vectors, 3)).toEqual(cloudOf.map((cloud) => [2, 0, 1][cloud]));
});

test('a map can be cancelled', () => {
  const cancellation = new Cancellation();
  cancellation.cancel();
  expect(() => tsne(clouds([10]).vectors, cancellation)).toThrow(Cancelled);
});
