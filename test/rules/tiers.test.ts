import { describe, expect, test } from 'vitest';
import { tierRules } from '../../server/src/rules/tiers';
import { edgeMisaligned } from '../../server/src/rules/tiers/edge-misaligned';
import { pauseInsideWord } from '../../server/src/rules/tiers/pause-inside-word';
import { phoneOutsideWord } from '../../server/src/rules/tiers/phone-outside-word';
import { tierExtent } from '../../server/src/rules/tiers/tier-extent';
import { wordWithoutPhones } from '../../server/src/rules/tiers/word-without-phones';
import { readGridFile } from '../../server/src/textgrid/file';
import { applyFix, checkRule, problemsIn } from '../support/check-rule';
import { grid, rowsOf, unmark } from '../support/grids';
import { intervals } from './support';

describe('edge-misaligned', () => {
  const phones = intervals('m', 'a', 'n', 'o');
  const withEdge = (marked: string, plain = marked) =>
    grid({ words: [`0 ${marked} "ma"`, `${plain} 0.4 "no"`], phones });

  test('reports a boundary once, and snaps both its numbers', () =>
    checkRule(edgeMisaligned, withEdge('⟦0.203⟧', '0.203'), {
      messages: ['"ma" ends 3 ms after the edge on "phones"'],
      fixed: withEdge('0.2'),
      isSafe: false,
    }));

  test('offers to move the phones instead', () => {
    const [problem] = checkRule(edgeMisaligned, withEdge('⟦0.19⟧', '0.19'));
    const after = applyFix(readGridFile(Buffer.from(withEdge('0.19'))), problem.fixes()[1]);
    expect(rowsOf(after.grid.tiers[1]).slice(1, 3)).toEqual([
      [0.1, 0.19, 'a'],
      [0.19, 0.3, 'n'],
    ]);
  });

  test.each([
    ['0.203', 'hint'],
    ['0.21', 'warning'],
  ])(
    'without phones, a word that ends at %s over a syllable that ends at 0.2 has the severity %s',
    (time, severity) => {
      const tiers = {
        words: [`0 ⟦${time}⟧ "ma"`, `${time} 0.4 "no"`],
        syllables: ['0 0.2 "ma"', '0.2 0.4 "no"'],
      };
      expect(checkRule(edgeMisaligned, grid(tiers))[0].severity).toBe(severity);
    },
  );

  test('passes rounding, and edges that are far apart', () => {
    checkRule(edgeMisaligned, withEdge('0.2001'));
    checkRule(edgeMisaligned, withEdge('0.25'));
  });

  test("compares only one speaker's tiers", () =>
    checkRule(
      edgeMisaligned,
      grid({
        'A - words': ['0 0.2 "ma"', '0.2 0.4 "no"'],
        'A - phones': phones,
        'B - words': ['0 0.205 "a"', '0.205 0.4 ""'],
        'B - phones': ['0 0.205 "a"', '0.205 0.4 ""'],
      }),
    ));
});

describe('phone-outside-word', () => {
  test('reports a run of phones once, and passes noises', () =>
    checkRule(
      phoneOutsideWord,
      grid({ words: ['0 0.4 "mama"', '0.4 0.8 ""'], phones: intervals(...'mama', '⟦n⟧', 'o', 'sil', 'spn') }),
      { messages: ['No word on "words" holds the phones "n o"'] },
    ));

  test('passes the spoken word "silence"', () =>
    checkRule(
      phoneOutsideWord,
      grid({ words: ['0 0.4 "mama"', '0.4 0.6 "silence"'], phones: intervals(...'mamasi') }),
    ));

  test('passes a tier on which only a target word is labelled', () =>
    checkRule(phoneOutsideWord, grid({ words: ['0 0.1 "a"', '0.1 0.4 ""'], phones: intervals(...'amno') })));
});

describe('pause-inside-word', () => {
  const word = (label: string, ...phones: string[]) =>
    grid({ words: [`0 0.4 "${label}"`], phones: intervals(...phones) });

  test('reports a pause between two sounds', () =>
    checkRule(pauseInsideWord, word('man', 'm', '⟦sp⟧', 'a', 'n'), {
      messages: ['A pause of 100 ms lies inside the word "man"'],
    }));

  test('passes a pause at the edge, or between the words of one label', () => {
    checkRule(pauseInsideWord, word('ma', 'sil', 'm', 'a', 'sp1'));
    checkRule(pauseInsideWord, word('a no', 'a', 'sp', 'n', 'o'));
  });
});

test('a word over silence is reported, unless it is markup or most words are', () => {
  const over = (words: string[], phones: string[]) =>
    checkRule(wordWithoutPhones, grid({ words: intervals(...words), phones: intervals(...phones) }));
  over(['a', '⟦no⟧', 'o', '{BR}'], ['a', 'sil', 'o', 'sp']);
  over(['a', 'no', 'o'], ['a', '', '']);
});

test('a short tier is extended with an empty interval', () => {
  const both = (rows: string[]) => grid({ notes: rows, other: ['0 1 "b"'] });
  const short = both(['0 0.6 "a"']).replace('        xmax = 1 ', '        xmax = ⟦0.6⟧ ');
  checkRule(tierExtent, short, {
    messages: ['Tier "notes" ends 400 ms before the grid does'],
    fixed: both(['0 0.6 "a"', '0.6 1 ""']),
    isSafe: true,
  });
});

test('tiers that are out of order are not compared', () => {
  const text = grid({ words: ['0.203 0.4 "no"', '0 0.203 "ma"'], phones: intervals(...'mano') });
  expect(problemsIn(tierRules, readGridFile(Buffer.from(unmark(text).text)))).toEqual([]);
});
