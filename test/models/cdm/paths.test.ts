import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cancellation } from '../../../server/src/base/cancel';
import { OCCUPANCY_AT, PITCH_AT } from '../../../server/src/kernels/assembly/shared/cdm-layout';
import { chainsOf } from '../../../server/src/models/cdm/chain';
import { Engine } from '../../../server/src/models/cdm/engine';
import { Scorer } from '../../../server/src/models/cdm/scorer';
import { Statistics } from '../../../server/src/models/cdm/statistics';
import { allPaths, featuresAt, logSum, toyCorpus, toyUtterance, train } from './support';

// Small weights keep many paths in play, so that a sum differs from its largest term.
const model = train(toyCorpus(30), { weights: { spectrum: 0.02, pitch: [0.02, 0.01, 0.03, 0.02, 0.04] } });
const scorer = Scorer.of(model);

/** Two touching segments of 6 to 11 frames in all, laid anywhere over a toy sound. */
const smallCases = fc
  .tuple(fc.nat(1000), fc.nat(8), fc.integer({ min: 3, max: 6 }), fc.integer({ min: 3, max: 5 }))
  .map(([seed, from, first, second]) => {
    const { sound, segments } = toyUtterance(100 + seed, 2);
    const pair = [
      { ...segments[0], from, to: from + first },
      { ...segments[1], from: from + first, to: from + first + second },
    ];
    const states = pair.flatMap((segment) => scorer.tying.statesOf(segment));
    return { sound, pair, states, paths: allPaths(model, states, sound, from, pair[1].to) };
  });
const forSmallCases = (check) => fc.assert(fc.property(smallCases, check), { numRuns: 25 });

test.each([0, 45, 70])(
  'frames from %i on hold the 39 spectral and 5 pitch features, absent where one needs an unvoiced frame',
  (from) => {
    const { sound } = toyUtterance(1, 16);
    const engine = new Engine();
    const count = Math.min(sound.pitch.length, from + 60);
    expect(count).toBeGreaterThan(from + 20);
    const { address } = engine.loadFrames(sound, true, { from, to: count });
    const frameAt = (t) => [...engine.floats(address + t * 48 * 4, 48)];
    const near = (values) => values.map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 4)));
    for (let t = from; t < count; t++) {
      const { spectrum, pitch } = featuresAt(sound, t);
      expect(frameAt(t).slice(0, 39)).toEqual(near(spectrum));
      expect(frameAt(t).slice(40, 45)).toEqual(near(pitch));
    }
  },
);

test("a segment's score is that of the best of its paths", () =>
  forSmallCases(({ sound, pair, states }) => {
    const scores = allPaths(model, states.slice(0, 3), sound, pair[0].from, pair[0].to).map(
      ({ score }) => score,
    );
    expect(scorer.scoreAlternatives(sound, pair[0], [pair[0]])[0]).toBeCloseTo(Math.max(...scores), 2);
  }));

test.each(['phone', 'tone', 'position'])(
  'prosodies that descend %s trees together get their own scores',
  (focus) => {
    const [tones, positions] = [
      [0, 1, 2, 3, 4, 5],
      [1, 2, 3, 4, 5, 6],
    ];
    const prosodies = tones
      .flatMap((tone) =>
        tones.flatMap((leftTone) =>
          positions.map((position) => ({ leftTone, tone, rightTone: 5 - leftTone, position })),
        ),
      )
      .slice(1);
    const { sound, segments } = toyUtterance(7);
    const segment = { ...segments[1], to: segments[1].from + 5 };
    const deep = train(toyCorpus(30), {
      focus,
      mdlFactor: 0,
      leafBudget: 200,
      minSegments: 2,
      weights: model.weights,
    });
    const scores = Scorer.of(deep).scoreAlternatives(sound, segment, prosodies);
    expect(new Set(scores).size).toBeGreaterThan(5);
    prosodies.forEach((prosody, at) => {
      const states = Scorer.of(deep).tying.statesOf({ ...segment, ...prosody });
      const paths = allPaths(deep, states, sound, segment.from, segment.to);
      expect(scores[at]).toBeCloseTo(Math.max(...paths.map(({ score }) => score)), 2);
    });
  },
);

test.each([0, 1, 20])(
  'forward-backward with %i frames of slack equals the sums over the paths allowed',
  (slack) =>
    forSmallCases(({ sound, pair, states, paths }) => {
      const statistics = new Statistics([{ sound, segments: pair }], true, slack, new Cancellation());
      const pass = {
        states: model,
        weights: model.weights,
        tiedStates: Int32Array.from(states),
        method: 'baum-welch' as const,
      };
      const allowed = paths.filter(({ starts }) => Math.abs(starts[3] - pair[1].from) <= slack);
      const total = logSum(allowed.map(({ score }) => score));
      expect(statistics.reestimate([0], pass)).toBeCloseTo(total, 2);

      for (let link = 0; link < 6; link++) {
        const expected = (valueAt) =>
          allowed.reduce((sum, { starts, score }) => {
            for (let t = starts[link]; t < (starts[link + 1] ?? pair[1].to); t++)
              sum += Math.exp(score - total) * valueAt(t);
            return sum;
          }, 0);
        const pool = statistics.pool({ state: link % 3, segments: Int32Array.of(Math.floor(link / 3)) });
        expect(pool[OCCUPANCY_AT]).toBeCloseTo(
          expected(() => 1),
          2,
        );
        expect(pool[PITCH_AT]).toBeCloseTo(
          expected((t) => sound.pitch[t] || 0),
          2,
        );
      }
    }),
);

test('every chain has a path, however short its segments are', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(7), { minLength: 1, maxLength: 12 }), fc.nat(4), (lengths, slack) => {
      let end = 0;
      const segments = lengths.map((length) => ({ from: end, to: (end += length) }));
      const chains = chainsOf(segments, slack);
      expect(chains.length).toBe(end >= 3 * lengths.length ? 1 : 0);
      for (const { evenPath, firstFrames, endFrames } of chains) {
        expect([evenPath[0], firstFrames[0], evenPath.at(-1), endFrames.at(-1)]).toEqual([0, 0, end, end]);
        firstFrames.forEach((first, link) => {
          expect(first).toBeLessThanOrEqual(evenPath[link]);
          expect(evenPath[link]).toBeLessThan(evenPath[link + 1]);
          expect(evenPath[link + 1]).toBeLessThanOrEqual(endFrames[link]);
        });
      }
    }),
  ));
