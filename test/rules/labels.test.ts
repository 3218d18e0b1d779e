import { describe, expect, test } from 'vitest';
import { labelNotAllowed } from '../../server/src/rules/labels/label-not-allowed';
import { mixedNormalisation } from '../../server/src/rules/labels/mixed-normalisation';
import { mixedTrigraphs } from '../../server/src/rules/labels/mixed-trigraphs';
import { newlineInLabel } from '../../server/src/rules/labels/newline-in-label';
import { strayWhitespace } from '../../server/src/rules/labels/stray-whitespace';
import { withoutTrigraphs } from '../../server/src/rules/labels/trigraphs';
import { checkRule } from '../support/check-rule';
import { grid, tier } from '../support/grids';
import { intervals } from './support';

const words = (...labels: string[]) => grid({ words: intervals(...labels) });
const severities = (problems) => problems.map(({ severity }) => severity);

describe('stray-whitespace', () => {
  test('trims every kind of blank', () =>
    checkRule(strayWhitespace, words('⟦ kite⟧', '⟦a\u00a0⟧', '⟦\u3000⟧', '⟦b\u200b⟧', 'c d', '\n'), {
      fixed: words('kite', 'a', '', 'b', 'c d', '\n'),
      isSafe: false,
    }));

  test('keeps the space that completes a trigraph', () =>
    checkRule(strayWhitespace, words('L\\% ', '⟦H\\%  ⟧'), { fixed: words('L\\% ', 'H\\% ') }));

  test('trimming a name is unsafe where it would make twins', () => {
    const marked = (names: string[]) =>
      grid(names.map((name) => [name, intervals('a')])).replace('"words "', '⟦"words "⟧');
    checkRule(strayWhitespace, marked(['words ']), { isSafe: true, fixed: words('a') });
    checkRule(strayWhitespace, marked(['words ', 'words']), { isSafe: false });
  });

  test('is a hint around running text and for a harmless habit', () => {
    const codes = (...labels: string[]) => checkRule(strayWhitespace, grid({ woi: intervals(...labels) }));
    expect(severities(checkRule(strayWhitespace, words('⟦a red kite ⟧', '⟦a ⟧')))).toEqual([
      'hint',
      'warning',
    ]);
    expect(severities(codes('⟦1 ⟧', '⟦2 ⟧', '3'))).toEqual(['hint', 'hint']);
    expect(severities(codes('⟦1 ⟧', '⟦2 ⟧', '2'))).toEqual(['warning', 'warning']);
  });
});

test('a line break is trimmed or replaced, on request', () => {
  checkRule(newlineInLabel, words('⟦flies\n⟧'), { fixed: words('flies'), isSafe: false });
  checkRule(newlineInLabel, words('⟦kite \n\nstring⟧'), { fixed: words('kite string'), isSafe: false });
});

describe('mixed-normalisation', () => {
  test('reports the rarer form', () => {
    checkRule(mixedNormalisation, words('café', '⟦e\u0301te\u0301⟧'), {
      fixed: words('café', 'été'),
      isSafe: false,
    });
    checkRule(mixedNormalisation, words('⟦é⟧', 'a\u0300', 'o\u0302'), {
      fixed: words('e\u0301', 'a\u0300', 'o\u0302'),
    });
  });

  test('passes one form, and marks that have no composed letter', () => {
    checkRule(mixedNormalisation, words('e\u0301', 'a\u0300'));
    checkRule(mixedNormalisation, words('é', 'ɑ\u0303'));
  });

  test('on a phone tier, only two spellings of one phone count', () =>
    checkRule(mixedNormalisation, grid({ phones: intervals('ç', 'e\u0303', 'õ', '⟦o\u0303⟧') })));
});

describe('trigraphs', () => {
  test('are converted where the tier also has Unicode', () =>
    checkRule(mixedTrigraphs, words('⟦gr\\u""n⟧', 'grün', '⟦\\ct\\:f⟧'), {
      fixed: words('grün', 'grün', 'ɔː'),
      isSafe: false,
    }));

  test('pass alone, as escapes and in paths', () => {
    checkRule(mixedTrigraphs, grid({ phones: intervals('\\ct'), words: intervals('grün') }));
    checkRule(mixedTrigraphs, words('grün', '5\\% ', 'a\\bsb', 'C:\\data\\test'));
  });

  test('an unknown triple is skipped whole, as in Praat', () =>
    expect(withoutTrigraphs('\\\\ct \\sw\\% \\c')).toBe('\\\\ct ə%\\c'));
});

describe('label-not-allowed', () => {
  const config = { labels: { allowed: { words: ['broad', 'narrow'] } } };

  test('suggests the nearest allowed label', () =>
    checkRule(labelNotAllowed, words('broad', '', '⟦narow⟧', '⟦x⟧', 'broad '), {
      config,
      messages: [/did you mean "narrow"\?$/, '"x" is not allowed on tier "words"'],
      fixed: words('broad', '', 'narrow', 'x', 'broad '),
    }));

  test("covers each speaker's tier, and no other", () =>
    checkRule(labelNotAllowed, grid({ 'Ann - words': intervals('⟦x⟧'), constructor: intervals('x') }), {
      config,
    }));
});

test('a long tier of repeated labels shows each faulty one', () => {
  const rows = Array.from(
    { length: 800 },
    (_, at) => `${at} ${at + 1} ${at % 300 === 299 ? '⟦"b "⟧' : '"b"'}`,
  );
  checkRule(strayWhitespace, tier(...rows));
});
