import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../server/src/base/errors';
import { parseQuery } from '../../../server/src/service/search/query';
import { labelTest, replaceIn } from '../../../server/src/service/search/text-value';
import { quote } from '../../../server/src/textgrid/spelling';

const label = (text: string) => ({ key: 'label', isNegated: false, value: { text } });

test.each([
  'a:',
  '<p:>',
  '!H*',
  'L+H*',
  '-L%',
  '=',
  'e.g.',
  'in',
  'next',
  '普',
  'n:',
  "'em",
  '?a:',
  'constructor',
])('%s alone is a label', (text) => expect(parseQuery(text)).toEqual([label(text)]));

test.each([
  ['tier：words  label：“a b”', 'tier:words label:"a b"'],
  ['Tier: words\nDuration > 200 ms', 'tier:words dur>0.2s'],
  ['dur≥0,2s -next:sil', 'dur>=.2s !next1:sil'],
  ['tier=words f0>200', 'tier:"words" f0>200hz'],
  ['in."phrases":x', 'in.phrases:x'],
])('%s is %s', (typed, plain) => expect(parseQuery(typed)).toEqual(parseQuery(plain)));

test.each([
  ['teir:words', /no condition "teir". Did you mean tier\?/],
  ['loudness>3', /no condition "loudness". There are label, tier/],
  ['dur>200', /a number in ms or s/],
  ['dur>200Hz', /a number in ms or s/],
  ['dur>1,500ms', /two ways/],
  ['label:', /Something must follow label:/],
  ['label:"a b', /never closed/],
  ['"a"b', /A space must come before "b"/],
  ['/a(/', /unterminated group/],
  ['/a/g', /unknown flag/],
  ['/[a/', /lacks its closing/],
  ['in:x', /in needs a tier/],
  ['is:loud', /speech, pause, any/],
  ['melody:/b/', /pattern in quotes/],
  ['the cat', /No label is both "the" and "cat"/],
  ['a '.repeat(10_001), /at most 20,000/],
])('%.30s is refused', (query, message) => expect(() => parseQuery(query)).toThrow(message));

test('any text in quotes is that label, and matches itself', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(parseQuery(`tier:x ${quote(text)} dur>1s`)[1]).toEqual(label(text));
      expect(labelTest({ text })(text)).toBe(true);
    }),
  );
});

test('any text is a query or is refused with a message', () => {
  const piece = fc.oneof(
    fc.constantFrom('dur', 'in', 'next2', 'label', 'melody', 'is', 'ms', '20'),
    fc.constantFrom(...' :.!"“”/\\[]()<>=-'),
    fc.string({ maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      try {
        expect(parseQuery(pieces.join('')).length > 0).toBe(pieces.join('').trim() !== '');
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        expect(error.message).not.toContain('undefined');
      }
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['a', ' a ', 'b', ' b '],
  ['普', '普2，', '谱', '谱2，'],
  ['é', 'e\u0301', '$&', '$&'],
  ['""', '', 'sil', 'sil'],
  ['/a/', 'banana', 'o', 'bonono'],
  ['/.*/', 'banana', 'x', 'x'],
  [String.raw`/^(\w+)3$/`, 'ma3', '$12', 'ma2'],
  [String.raw`/L\-L\%/`, 'H* L-L%', 'L-H%', 'H* L-H%'],
])('replacing %s in "%s" with %s', (query, before, replacement, after) => {
  const [{ value }] = parseQuery(query);
  expect(labelTest(value)(before)).toBe(true);
  expect(replaceIn(before, value, replacement)).toBe(after);
});

test('plain text does not match a longer symbol', () => {
  expect(['a:', 'a1', 'A', '!a'].filter(labelTest({ text: 'a' }))).toEqual([]);
});
