import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { association } from '../../server/src/models/map/association';
import { cluster, silhouettes } from '../../server/src/models/map/clusters';
import { applySteps, parseSteps } from '../../server/src/models/map/steps';
import { cautionsOn } from '../../server/src/service/charts/cluster-cautions';

const onLine = (values) => values.map((value) => Float32Array.of(value));
const count = (length) => [...Array(length).keys()];

test('the silhouette is that of its definition, and stops where the vectors do not differ', () => {
  const [two] = silhouettes(onLine([0, 1, 10, 12]), 10, () => {});
  expect(two).toBeCloseTo((10 / 11 + 9 / 10 + 7.5 / 9.5 + 9.5 / 11.5) / 4);
  expect(silhouettes(onLine([0, 0, 5, 5, 5]), 10, () => {})).toEqual([1]);
});

test('the silhouette is highest at the number of clouds', () => {
  const random = new Random(1);
  const scores = silhouettes(onLine(count(120).map((at) => random.normal(12 * (at % 4)))), 7, () => {});
  expect(scores.indexOf(Math.max(...scores)) + 2).toBe(4);
});

test('vectors beyond the fitted sample join their cloud', () => {
  const clusters = cluster(onLine(count(3000).map((at) => (at < 2000 ? 0 : 9) + (at % 7) / 7)), 2);
  expect(clusters).toEqual(count(3000).map((at) => Number(at >= 2000)));
});

describe('steps', () => {
  const values = [0, 1, 2, 7, 8, 30, 31, 60];
  const after = (steps) =>
    applySteps(
      onLine(values),
      [0, 0, 0, 0, 0, 1, 1, 2],
      parseSteps(steps),
      values.flatMap((x) => [x, 0]),
    );
  const told = (steps) =>
    after(steps).map(
      ({ id, name, isDropped, parts }) =>
        `${isDropped ? '-' : ''}${id}${name}: ${parts
          .flat()
          .map((at) => values[at])
          .join(' ')}`,
    );

  test.each([
    ['name 1 L* H; split 1', ['1L* H: 0 1 2', '2: 30 31', '3: 60', '4: 7 8']],
    ['name 3 x; merge 2 3; split 1; drop 1', ['-1: 0 1 2', '2x: 30 31 60', '4: 7 8']],
    ['select 99 1 7.5 -1', ['1: 0 1 2 7', '4: 8 30 31 60']],
    ['name 1 x;; name 1 ;merge 1,1,2', ['1: 0 1 2 7 8 30 31', '3: 60']],
  ])('%s', (steps, expected) => expect(told(steps)).toEqual(expected));

  test.each([
    ['join 1 2', /"join 1 2" is no step/],
    ['merge 1 2; name 2 x', /"name 2 x".*are 1, 3/],
    ['split 3', /do not differ/],
    ['drop 1 2 3', /no cluster would be left/],
    ['select 3 3 4 4', /no contour/],
  ])('%s is refused', (steps, cause) => expect(() => after(steps)).toThrow(cause));

  test('every vector stays in exactly one group', () => {
    const id = fc.integer({ min: 1, max: 4 });
    const step = fc.oneof(
      id.map((one) => `split ${one}`),
      fc.tuple(id, id).map(([one, other]) => `merge ${one} ${other}`),
      fc.tuple(id, id).map(([one, other]) => `select ${2 * one} -1 ${10 * other} 1`),
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
        let groups;
        try {
          groups = after(steps.join(';'));
        } catch (error) {
          expect(error.message).toMatch(/cannot be taken/);
          return;
        }
        expect(groups.flatMap(({ parts }) => parts.flat()).sort()).toEqual(count(values.length));
      }),
    );
  });
});

test('association is 1 where one grouping follows from the other, and about 0 by chance, however many groups there are', () => {
  const random = new Random(2);
  const [four, many] = [4, 100].map((groups) => count(400).map(() => Math.floor(groups * random.next())));
  expect(
    association(
      four,
      four.map((own) => own % 2),
    ),
  ).toBeCloseTo(1);
  expect(association(four, many)).toBeLessThan(0.1);
  expect(association(four, count(400))).toBe(0);
});

describe('cautions', () => {
  const cautions = (idOf, gapSt = 10) =>
    cautionsOn(
      count(600).map((at) => ({
        id: idOf(at % 6, Math.floor(at / 6)),
        speaker: `s${at % 6}`,
        voiceSt: at % 6 < 3 ? 0 : gapSt,
      })),
    );

  test('none where everyone uses every cluster', () => expect(cautions((_, turn) => turn % 4)).toEqual([]));

  test('clusters that follow speakers, and those that follow high and low voices', () => {
    const bySpeaker = expect.stringContaining('follow the speaker');
    expect(cautions((speaker) => speaker % 3)).toEqual([bySpeaker]);
    expect(cautions((speaker) => Number(speaker < 3), 2)).toEqual([bySpeaker]);
    expect(cautions((speaker) => Number(speaker < 3))).toEqual([
      bySpeaker,
      expect.stringMatching(/100 Hz.*178 Hz/),
    ]);
  });

  test("one speaker's own cluster", () =>
    expect(cautions((speaker, turn) => (speaker === 2 && turn < 15 ? 9 : turn % 4))).toEqual([
      '100% of cluster 9 is by the speaker s2, who has 17% of all contours.',
    ]));
});
