import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../server/src/base/random';
import {
  junctureBetween,
  NEXT_POSITIONS,
  positionsOf,
  POSITIONS,
} from '../../../server/src/models/cdm/context';
import { bestPath, posteriors } from '../../../server/src/models/cdm/lattice';
import { logSum } from './support';

/** Up to four syllables with two possible tones each, and a pause after some. Whole scores make many ties. */
const lattices = fc
  .tuple(fc.array(fc.boolean(), { minLength: 1, maxLength: 4 }), fc.nat())
  .map(([pauses, seed]) => {
    const random = new Random(seed);
    const tones = pauses.map(() => random.pick([[1, 2], [3, 5], [4]]));
    const beside = (index, isCut) => (isCut ? [0] : (tones[index] ?? [0]));
    const steps = pauses.map((_, index) => {
      const candidates = beside(index - 1, pauses[index - 1]).flatMap((leftTone) =>
        tones[index].flatMap((tone) =>
          beside(index + 1, pauses[index]).flatMap((rightTone) =>
            POSITIONS.map((position) => ({ leftTone, tone, rightTone, position })),
          ),
        ),
      );
      return { candidates, scores: candidates.map(() => -random.below(4)) };
    });

    const follows = (before, after, index) =>
      NEXT_POSITIONS[before?.position ?? 0].includes(after?.position ?? 0) &&
      (!before ||
        !after ||
        pauses[index - 1] ||
        (before.rightTone === after.tone && after.leftTone === before.tone));
    let paths = [{ path: [], score: 0 }];
    steps.forEach(({ candidates, scores }, index) => {
      paths = paths.flatMap(({ path, score }) =>
        candidates.flatMap((candidate, at) =>
          follows(path.at(-1), candidate, index)
            ? [{ path: [...path, candidate], score: score + scores[at] }]
            : [],
        ),
      );
    });
    return { steps, paths: paths.filter(({ path }) => follows(path.at(-1), undefined, path.length)) };
  });

test('constrained Viterbi gives a legal path with the best score', () =>
  fc.assert(
    fc.property(lattices, ({ steps, paths }) => {
      const best = bestPath(steps);
      const found = paths.find(({ path }) => path.every((candidate, index) => candidate === best[index]));
      expect(found?.score).toBe(Math.max(...paths.map(({ score }) => score)));
    }),
  ));

test('posteriors equal the sums over all legal paths', () =>
  fc.assert(
    fc.property(lattices, ({ steps, paths }) => {
      const total = logSum(paths.map(({ score }) => score));
      const share = (holds) =>
        paths.reduce((sum, { path, score }) => sum + (holds(path) ? Math.exp(score - total) : 0), 0);
      posteriors(steps).forEach(({ tones, junctures }, index) => {
        const junctureOf = (path) =>
          path[index + 1] ? junctureBetween(path[index].position, path[index + 1].position) : 2;
        tones.forEach((value, tone) =>
          expect(value).toBeCloseTo(
            share((path) => path[index].tone === tone),
            6,
          ),
        );
        junctures.forEach((value, juncture) =>
          expect(value).toBeCloseTo(
            share((path) => junctureOf(path) === juncture),
            6,
          ),
        );
      });
    }),
  ));

test("positions follow the paper's scheme", () => {
  // zhang xing chen # he # ma li | ni hao
  expect(positionsOf([0, 0, 1, 1, 0, 2, 0, 0])).toEqual([1, 3, 4, 6, 2, 5, 1, 5]);
});

test('junctures come back from their positions, but for a phrase boundary between monosyllables', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 1, 2), { minLength: 2 }), (junctures) => {
      const positions = positionsOf(junctures);
      positions.slice(1).forEach((next, index) => {
        const isLost = positions[index] === 6 && next === 6;
        expect(NEXT_POSITIONS[positions[index]]).toContain(next);
        expect(junctureBetween(positions[index], next)).toBe(isLost ? 1 : junctures[index]);
      });
    }),
  ));
