import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trainEmbedding } from '../../server/src/models/embedding/train';
import { outlineOf, shapeOf } from '../../server/src/melody/shape';
import { contourOfCode } from '../../server/src/melody/written-code';
import { ContourIndex } from '../../server/src/service/melody/contour-index';
import { contourFromCode, onLine, tableOf } from '../../server/src/service/melody/contours';
import { passagesOf } from '../../server/src/service/melody/indexing';
import { vectorsOf } from '../../server/src/service/melody/vectors';
import { randomCodes } from '../support/melody';

const WHOLE = { start: 0, end: Infinity };
const contourOf = (values) => {
  const st = Float32Array.from(values);
  return { st, isMeasured: Uint8Array.from(st, (value) => Number(Number.isFinite(value))) };
};
const shapeOfCode = (code, raiseSt = 0) =>
  shapeOf({ contour: contourOf(contourOfCode(code).map((st) => st + raiseSt)), meanSt: raiseSt }, WHOLE);
const largestDifference = (one, other) =>
  Math.max(...[...one].map((value, at) => Math.abs(value - other[at])));

test("a shape depends neither on tempo nor on the speaker's register", () => {
  expect(largestDifference(shapeOfCode('d10 G20'), shapeOfCode('d20 G40', 12))).toBeLessThanOrEqual(1);
  expect(largestDifference(shapeOfCode('d10 G20'), shapeOfCode('D10 g20'))).toBeGreaterThan(20);
});

test('a loud vowel without F0 counts as low, and a silent one does not', () => {
  const contour = contourOf([...Array(30).fill(0), ...Array(30).fill(NaN)]);
  const lastHeight = (endDb) => {
    const energyDb = new Float32Array(60).fill(endDb, 30);
    return shapeOf({ contour, meanSt: 0, energyDb, vowels: [{ start: 0.3, end: 0.6 }] }, WHOLE)[10];
  };
  expect(lastHeight(0)).toBeLessThan(-16);
  expect(lastHeight(-50)).toBe(0);
});

test('an outline runs straight between frames', () =>
  expect([...outlineOf(contourOf([0, 2, 4]), WHOLE, 5)]).toEqual([0, 1, 2, 3, 4]));

test('a code that lasts for days is drawn within a minute', () =>
  expect(contourOfCode('a9999 B9999 '.repeat(1000)).length).toBeLessThan(7000));

test('by each measure a twin comes first, a contour never finds itself, and the order holds for any count', () => {
  const codes = [...new Set(randomCodes(60))];
  const all = [...codes, ...codes];
  const embedding = trainEmbedding(codes, { segmentations: 5 });
  const contours = all.map((code, line) => onLine(contourFromCode(code), 'file', line));
  const table = tableOf('file', '', contours);
  const index = new ContourIndex([table], { embedding }, [vectorsOf({ embedding }, all, table.shapes)]);
  const measures = fc.constantFrom('contour', 'combined', 'embedding');
  fc.assert(
    fc.property(fc.nat(codes.length - 1), measures, (line, measure) => {
      const found = index.nearest(contours[line], measure, 20);
      expect(found[0]).toMatchObject({ start: line + codes.length, similarity: 1 });
      expect(found.map(({ start }) => start)).not.toContain(line);
      expect(found).toEqual(found.toSorted((a, b) => b.similarity - a.similarity));
      expect(index.nearest(contours[line], measure, 3)).toEqual(found.slice(0, 3));
    }),
    { numRuns: 30 },
  );
});

test('passages hold every line once, under its own number', () => {
  const lines = Array.from({ length: 5000 }, (_, line) => `${line}: ${'aB'.repeat(30)}`);
  const passages = passagesOf('file', lines.join('\r\n'));
  expect(passages.length).toBeGreaterThan(2);
  expect(passages.map(({ text }) => text).join('\r\n')).toBe(lines.join('\r\n'));
  for (const { firstLine, text } of passages) expect(parseInt(text)).toBe(firstLine);
});
