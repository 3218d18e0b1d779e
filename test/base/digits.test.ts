import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeDecimal } from '../../server/src/base/digits';

test('a number is written as toFixed writes it', () =>
  fc.assert(
    fc.property(fc.integer({ min: -(2 ** 31) + 1, max: 2 ** 31 - 1 }), fc.nat(6), (digits, decimals) => {
      const [value, bytes] = [digits / 10 ** decimals, Buffer.alloc(30)];
      expect(bytes.toString('latin1', 2, writeDecimal(bytes, 2, value, decimals))).toBe(
        value.toFixed(decimals),
      );
    }),
    { seed: 1, numRuns: 500 },
  ));
