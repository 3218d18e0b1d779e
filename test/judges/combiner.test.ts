import { expect, test } from 'vitest';
import { sigmoid } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { combine, fitCombiner } from '../../server/src/judges/combiner';
import { withoutSources } from '../../server/src/judges/features';

const random = new Random(1);
const [pause, reset] = [0, 1].map(() => Array.from({ length: 3000 }, () => random.normal()));
const given = pause.map((value, at) => Number(random.next() < sigmoid(2 * value + reset[at])));
const features = { timing: { pause }, sound: { reset: reset.map((value, at) => (at % 3 ? value : NaN)) } };
const combiner = fitCombiner([{ features, given }], { candidates: 1, optional: ['sound'], errorRate: 0 });

test('each set of sources gets weights of its own, by name', () => {
  expect(combiner).toEqual([
    { timing: { pause: expect.closeTo(2, 0.4) }, sound: { reset: expect.closeTo(1, 0.4) } },
    { timing: { pause: expect.closeTo(1.7, 0.4) } },
  ]);
});

test('a site that lacks a source is weighed as if no site had it', () => {
  const [all, ablated] = [features, withoutSources(features, ['sound'])].map((own) =>
    combine(combiner, own, 2, 1),
  );
  expect(all[0]).toEqual(ablated[0]);
  expect(all[1]).not.toEqual(ablated[1]);
});

test('features that a model does not know, and their order, make no difference', () => {
  const later = { sound: features.sound, timing: { tempo: reset, pause }, words: { length: pause } };
  expect(combine(combiner, later, 10, 1)).toEqual(combine(combiner, features, 10, 1));
});
