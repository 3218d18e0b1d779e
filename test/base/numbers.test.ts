import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLink, escapeMarkdown } from '../../server/src/base/markdown';
import { deviation, firstWhere, mean, quantile } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { countOf, formatMs, hzToSt, stToHz } from '../../server/src/base/units';

test('binary search agrees with a scan', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(20)), fc.nat(21), (values, wanted) => {
      const sorted = values.toSorted((a, b) => a - b);
      expect(firstWhere(sorted.length, (index) => sorted[index] >= wanted)).toBe(
        sorted.filter((value) => value < wanted).length,
      );
    }),
  );
});

test('quantiles interpolate between order statistics', () => {
  expect([0, 0.25, 0.5, 1].map((share) => quantile([40, 10, 30, 20], share))).toEqual([10, 17.5, 25, 40]);
});

test('an octave is twelve semitones, there and back', () => {
  expect(hzToSt(440) - hzToSt(220)).toBeCloseTo(12);
  expect(stToHz(hzToSt(173))).toBeCloseTo(173);
});

test('amounts read as people write them', () => {
  expect([0.24, 0.0004, 12.52].map(formatMs)).toEqual(['240 ms', '0.4 ms', '12.5 s']);
  expect([1, 2048].map((count) => countOf(count, 'file'))).toEqual(['1 file', '2,048 files']);
});

test('normal draws have the asked mean and deviation, and repeat with their seed', () => {
  const draw = (random) => Array.from({ length: 20_000 }, () => random.normal(3, 2));
  const values = draw(new Random(1));
  expect(mean(values)).toBeCloseTo(3, 1);
  expect(deviation(values)).toBeCloseTo(2, 1);
  expect(draw(new Random(1))).toEqual(values);
});

test('labels and arguments cannot break out of Markdown', () => {
  expect(escapeMarkdown('![](x)\n<b>')).toBe('\\!\\[\\]\\(x\\) \\<b\\>');
  expect(commandLink('a]', 'run', 'b)')).toBe('[a\\]](command:run?%5B%22b%29%22%5D)');
});
