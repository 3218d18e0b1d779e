import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from '../../server/src/melody/notation/compile';

const found = async (expression, code, library?) =>
  (await compilePattern(expression, library)).findAll(code).map(({ from, to }) => [from, to]);

test.each([
  [
    '[b-f] =? [C-Z]',
    'ab=CaDfZ',
    [
      [1, 4],
      [6, 8],
    ],
  ],
  ['[b-f] =? [C-Z]', 'b4 =2 C3', [[0, 3]]],
  ['[A-a]+', 'bA=aB', [[1, 4]]],
  ['b', 'B', []],
  [
    '^ b | c $',
    'bbcc',
    [
      [0, 1],
      [3, 4],
    ],
  ],
  ['b*', 'cbbc', [[1, 3]]],
])('%s in %s', async (expression, code, matches) => expect(await found(expression, code)).toEqual(matches));

test('an expression may use the patterns of a file', async () => {
  expect(await found('$hat{2}', 'abCcD', '$up = [b-z]\n$hat = $up [A-Z]\n$query = a')).toEqual([[1, 5]]);
});

test('a fault is named', async () => {
  await expect(compilePattern('$hat')).rejects.toThrow(/No pattern in this file is named \$hat/);
  await expect(compilePattern('(b')).rejects.toThrow(/ends too early/);
});

test('a pattern that makes backtracking exponential still ends', async () => {
  expect(await found('(a*)* b', 'a'.repeat(5000))).toEqual([]);
});

test('matches are the leftmost and longest that a RegExp allows', async () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', '=', '.', '[a-b]'),
      fc
        .tuple(tie('expression'), fc.constantFrom('', '|'), tie('expression'))
        .map((parts) => `(${parts.join('')})`),
      fc
        .tuple(tie('expression'), fc.constantFrom('?', '*', '+', '{2}', '{1,2}', '{2,}'))
        .map(([part, times]) => `(${part}${times})`),
    ),
  }));
  const code = fc.string({ unit: fc.constantFrom(...'ab=C'), maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(expression, code, async (source, letters) => {
      const whole = new RegExp(`^(${source})$`);
      const expected = [];
      for (let from = 0; from < letters.length; from++) {
        let to = letters.length;
        while (to > from && !whole.test(letters.slice(from, to))) to--;
        if (to === from) continue;
        expected.push([from, to]);
        from = to - 1;
      }
      expect(await found(source, letters)).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});
