import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cancellation } from '../../../server/src/base/cancel';
import { tally } from '../../../server/src/base/collections';
import { argMax, sigmoid, sum } from '../../../server/src/base/numbers';
import { Random } from '../../../server/src/base/random';
import { fitLogit } from '../../../server/src/models/classifiers/conditional-logit';
import { averageCrfs, latticeOf, trainCrf } from '../../../server/src/models/classifiers/segment-crf';
import {
  cutLogOdds,
  LONG_SEGMENT,
  marginalsOf,
} from '../../../server/src/models/classifiers/segment-lattice';
import { encode, vocabularyOf } from '../../../server/src/models/classifiers/vocabulary';

const scores = (length) =>
  fc.array(fc.double({ min: -3, max: 3, noNaN: true }), { minLength: length, maxLength: length });
const lattices = fc.constantFrom([1, 3], [4, 4], [6, 3], [9, 2]).chain(([length, classCount]) =>
  fc.record({
    length: fc.constant(length),
    classCount: fc.constant(classCount),
    places: scores(length * classCount),
    segments: scores(length * LONG_SEGMENT),
  }),
);

/** Every labelling, with its weight and the segments that it makes. */
function labellings({ length, classCount, places, segments }) {
  return Array.from({ length: classCount ** length }, (_, code) => {
    const classes = Array.from({ length }, (_, place) => Math.floor(code / classCount ** place) % classCount);
    const ends = [...classes.keys()].filter((place) => classes[place] > 0 || place === length - 1);
    const spans = ends.map(
      (end, at) => end * LONG_SEGMENT + Math.min(LONG_SEGMENT, end - (ends[at - 1] ?? -1)) - 1,
    );
    const score =
      sum(classes.map((own, place) => places[place * classCount + own])) +
      sum(spans.map((at) => segments[at]));
    return { classes, spans, weight: Math.exp(score) };
  });
}
const weightOf = (all) => sum(all.map(({ weight }) => weight));

test('forward-backward agrees with brute force', () => {
  fc.assert(
    fc.property(lattices, (lattice) => {
      const [all, { places, segments }, { classCount }] = [
        labellings(lattice),
        marginalsOf(lattice),
        lattice,
      ];
      const shareOf = (holds) => expect.closeTo(weightOf(all.filter(holds)) / weightOf(all), 8);
      expect(places).toEqual(
        places.map((_, at) =>
          shareOf(({ classes }) => classes[Math.floor(at / classCount)] === at % classCount),
        ),
      );
      expect(segments).toEqual(segments.map((_, at) => shareOf(({ spans }) => spans.includes(at))));
    }),
    { numRuns: 30 },
  );
});

test('the odds of a cut, given the other places, agree with brute force', () => {
  fc.assert(
    fc.property(lattices, fc.nat(), (lattice, choice) => {
      const all = labellings(lattice);
      const given = all[choice % all.length].classes;
      const expected = given.slice(0, -1).map((_, place) => {
        const alike = all.filter(({ classes }) =>
          classes.every((own, at) => at === place || own === given[at]),
        );
        const uncut = weightOf(alike.filter(({ classes }) => classes[place] === 0));
        return expect.closeTo(Math.log((weightOf(alike) - uncut) / uncut), 6);
      });
      expect(cutLogOdds(lattice, given)).toEqual(expected);
    }),
    { numRuns: 30 },
  );
});

test('a vocabulary has every hash that recurs, and encoding keeps just those that it has', () => {
  const hashes = fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer()), {
    minLength: 600,
    maxLength: 600,
  });
  fc.assert(
    fc.property(hashes, (list) => {
      const vocabulary = vocabularyOf([Int32Array.from(list), Int32Array.from(list.slice(0, 400))]);
      const recurring = [...tally([...list, ...list.slice(0, 400)])].filter(
        ([hash, count]) => hash && count > 1,
      );
      expect(recurring.filter(([hash]) => !vocabulary.includes(hash))).toEqual([]);
      const { starts, ids } = encode(vocabulary, Int32Array.from(list), 300);
      const known = (part) => part.filter((hash) => vocabulary.includes(hash));
      expect(Array.from(ids, (id) => vocabulary[id])).toEqual(known(list));
      expect([...starts]).toEqual([0, known(list.slice(0, 300)).length, ids.length]);
    }),
    { numRuns: 20 },
  );
});

test('the CRF learns a segment length that no single place shows', () => {
  const length = 9;
  const rows = (ids) => ({
    starts: Int32Array.from({ length: ids.length + 1 }, (_, at) => at),
    ids: Int32Array.from(ids),
  });
  const chain = {
    length,
    places: rows(new Array(length).fill(0)),
    segments: rows(Array.from({ length: length * LONG_SEGMENT }, (_, at) => at % LONG_SEGMENT)),
    values: Float32Array.from({ length }, (_, place) => Number(place === 5)),
  };
  const classes = Uint8Array.of(0, 0, 1, 0, 0, 2, 0, 0, 1);
  const shape = { classCount: 3, placeFeatureCount: 1, segmentFeatureCount: LONG_SEGMENT, valueCount: 1 };
  const crf = trainCrf(
    [{ chain, classes }],
    shape,
    { epochs: 300, rate: 0.15, inertia: 0.2 },
    new Cancellation(),
  );
  const { places } = marginalsOf(latticeOf(averageCrfs([crf, crf]), chain));
  expect(
    Math.min(...[...classes.slice(0, -1)].map((given, place) => places[place * 3 + given])),
  ).toBeGreaterThan(0.7);
});

test('logistic regression finds the true weights through flipped labels, and keeps a fixed weight', () => {
  const random = new Random(1);
  const inputs = Array.from({ length: 8000 }, () => [1, random.normal(), random.normal()]);
  const answers = inputs.map(
    ([, x, y]) => random.next() < sigmoid(-1 + 3 * x + 0.5 * y) !== random.next() < 0.03,
  );
  const priors = [
    { mean: 0, deviation: 10 },
    { mean: 0, deviation: 10 },
    { mean: 0.5, deviation: 1e-6 },
  ];
  const choices = { rows: Float32Array.from(inputs.flat()), candidates: 1, chosen: answers.map(Number) };
  const fit = (errorRate) => fitLogit(choices, priors, errorRate);
  expect(fit(0.03)).toEqual([expect.closeTo(-1, 0.5), expect.closeTo(3, 0.3), expect.closeTo(0.5, 5)]);
  expect(fit(0)[1]).toBeLessThan(2.6);
  expect(fitLogit({ rows: new Float32Array(), candidates: 1, chosen: [] }, priors, 0)).toEqual([0, 0, 0.5]);
});

test('a conditional logit finds the weights by which one of several candidates was chosen', () => {
  const random = new Random(2);
  const choices = Array.from({ length: 4000 }, () =>
    [0, 1, 2, 3].map(() => [random.normal(), random.normal()]),
  );
  // The best of scores with Gumbel noise follows their softmax.
  const chosen = choices.map((rows) =>
    argMax(rows.map(([x, y]) => 2 * x - y - Math.log(-Math.log(random.next())))),
  );
  const priors = [0, 1].map(() => ({ mean: 0, deviation: 10 }));
  expect(fitLogit({ rows: Float32Array.from(choices.flat(2)), candidates: 4, chosen }, priors, 0)).toEqual([
    expect.closeTo(2, 0.6),
    expect.closeTo(-1, 0.6),
  ]);
});
