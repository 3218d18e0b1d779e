import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sparkline } from '../../server/src/charts/sparkline';

const pathsOf = (uri) => [...atob(uri.split(',')[1]).matchAll(/ d="([^"]*)"/g)].map((match) => match[1]);

test('lines share their axes, higher is up, and NaN is a gap', () => {
  const uri = sparkline([{ values: [0, 10] }, { values: [5, NaN, 5] }], { width: 26, height: 16 });
  expect(pathsOf(uri)).toEqual(['M3.0 13.0h0L23.0 3.0', 'M3.0 8.0h0M23.0 8.0h0']);
});

test('any values give a small picture with finite coordinates', () => {
  fc.assert(
    fc.property(fc.float32Array({ maxLength: 3000, size: 'max' }), (values) => {
      const uri = sparkline([{ values }]);
      expect(uri.length).toBeLessThan(1500);
      expect(pathsOf(uri)[0]).toMatch(/^[MLh\d. ]*$/);
    }),
    { numRuns: 30 },
  );
});
