import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { structureRules } from '../../server/src/rules/structure';
import { readGridFile } from '../../server/src/textgrid/file';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { applyFix, checkRule, problemsIn } from '../support/check-rule';
import { grid, tier } from '../support/grids';

const rule = (id: string) => structureRules.find((each) => each.id === id);
const sound = tier('0 1 "a"', '1 2 "b"');
const swap = (from: string, to: string) => sound.replace(from, to);

test('a sound grid has no finding', () =>
  expect(problemsIn(structureRules, readGridFile(Buffer.from(sound)))).toEqual([]));

test.each([
  ['bad-header', `⟦\n⟧${sound}`, /must open the first line/, true],
  ['bad-header', swap('"TextGrid"', '⟦"TxetGrid"⟧'), /exactly as "TextGrid"/, true],
  ['bad-tiers-flag', swap('<exists>', '⟦<absent>⟧'), /crashes/, true],
  ['unknown-tier-class', swap('"IntervalTier"', '⟦"intervaltier"⟧'), /knows no tier class/, true],
  ['wrong-tier-count', swap('size = 1', 'size = ⟦2⟧'), /2 tiers declared, 1 found/, false],
  ['wrong-item-count', swap('size = 2', 'size = ⟦1⟧'), /silently drops the last interval/, true],
  ['malformed-number', tier('0 ⟦1e⟧ "a"', '1 2 "b"').replace(/NaN/g, '2'), /undefined time/, false],
  ['stray-quote', swap('"a"', '⟦“a”⟧'), /straight double quotes/, true],
  ['missing-space', swap('xmax = 1', '⟦xmax=1⟧'), /a space must follow/, true],
  ['wrong-numbering', swap('intervals [2]', 'intervals [⟦3⟧]'), /skips \[2\]/, true],
  ['negative-zero', swap('xmin = 0', 'xmin = ⟦-0⟧'), /-0/, true],
  ['nul-character', swap('"a"', '"a⟦\0⟧"'), /1 NUL character/, true],
  [
    'end-before-start',
    tier('0 1 "a"', '2 ⟦1⟧ "b"').replaceAll(/xmax = 1 (?=\n(tiers|.*size))/g, 'xmax = 2 '),
    /starts at 2 s but ends at 1 s/,
    false,
  ],
  ['rounding-noise', tier('0 1 "a"', '⟦1.0000000000000002⟧ 2 "b"'), /only by rounding/, true],
  ['interval-overlap', tier('0 1.01 "a"', '⟦1⟧ 2 "b"'), /overlaps "a" by 10 ms/, false],
  [
    'unsorted-items',
    tier('1 2 "b"', '⟦0⟧ 1 "a"').replaceAll(/xmax = 1 (?=\n(tiers|.*size))/g, 'xmax = 2 '),
    /earlier than "b"/,
    true,
  ],
  ['zero-length-interval', tier('0 1 "a"', '1 ⟦1⟧ ""', '1 2 "b"'), /drop the next interval, "b"/, true],
  ['same-start', tier('0 1 "a"', '⟦0⟧ 1 "a"', '1 2 "b"'), /same start/, true],
  ['outside-tier', grid({ words: ['0 1 "a"', '1 ⟦2.012⟧ "b"'] }, 2), /12 ms after/, false],
  [
    'outside-grid',
    swap('xmax = 2', 'xmax = 1').replace('        xmax = 2', '        xmax = ⟦2⟧'),
    /after the grid/,
    false,
  ],
])(
  '%s says what Praat does, and its fix gives the sound grid',
  (id, marked, message, isSafe) =>
    void checkRule(rule(id), marked, { messages: [message], fixed: sound, isSafe }),
);

describe('fixes keep every label', () => {
  test('of an interval without length', () =>
    void checkRule(rule('zero-length-interval'), tier('0 1 "a"', '1 ⟦1⟧ "sp"', '1 2 "ai"'), {
      fixed: tier('0 1 "a"', '1 1.001 "sp"', '1.001 2 "ai"'),
      isSafe: false,
    }));

  test('of two points at one time', () =>
    void checkRule(rule('same-start'), grid({ tones: ['1 "H*"', '⟦1⟧ "L%"'] }, 2), {
      messages: [/Praat will drop "L%"/],
      fixed: grid({ tones: ['1 "H*"', '1.001 "L%"'] }, 2),
    }));

  test('around a gap', () =>
    void checkRule(rule('interval-gap'), tier('0 1 "a"', '⟦1.5⟧ 2 "b"'), {
      fixed: tier('0 1 "a"', '1 1.5 ""', '1.5 2 "b"'),
      isSafe: true,
    }));

  test('of a chronological item with a wrong tier number', () => {
    const fixed = writeGrid(readGrid(sound), 'chronological');
    checkRule(rule('unexpected-value'), fixed.replace('\n1 1 2', '\n⟦7⟧ 1 2'), { fixed, isSafe: false });
  });

  test('in text that Praat never reaches', () => {
    const [problem] = checkRule(rule('trailing-text'), `${sound}⟦"x"⟧ "y" "z" "w" "v" "u" "t" 0 1 "lost"\n`);
    expect([problem.severity, problem.fixes()]).toEqual(['error', []]);
  });

  test('of twin tiers', () => {
    const twins = (name: string) =>
      grid([
        ['w', ['0 1 "a"']],
        [name, ['0 1 "b"']],
      ]);
    checkRule(rule('duplicate-tier-name'), twins('x').replace('"x"', '⟦"w"⟧'), { fixed: twins('w_2') });
  });
});

describe('storage', () => {
  const text = swap('"a"', '"中文"');
  const [before, after] = text.split('"b"').map((part) => Buffer.from(part));
  const gbk = Buffer.from(swap('"a"', '"\xd6\xd0\xce\xc4"'), 'latin1');
  test.each([
    [
      'legacy-encoding',
      'error',
      Buffer.concat([before, Buffer.from('"\xe9"', 'latin1'), after]),
      0,
      ['中文', 'é'],
    ],
    ['legacy-encoding', 'warning', gbk, -1, ['中文', 'b']],
    ['wide-encoding', 'error', Buffer.from(text, 'utf16le'), 0, ['中文', 'b']],
    ['wide-encoding', 'error', Buffer.from(`\ufeff${swap('"a"', '"a\ud800"')}`, 'utf16le'), 0, ['a�', 'b']],
    ['byte-order-mark', 'hint', Buffer.from(`\ufeff${text}`), 0, ['中文', 'b']],
  ])('%s, as %s (%#)', (id, severity, bytes, choice, labels) => {
    const file = readGridFile(bytes);
    const problems = problemsIn(structureRules, file);
    expect(problems).toMatchObject([{ rule: id, severity }]);
    const fixed = applyFix(file, problems[0].fixes().at(choice));
    expect(fixed.grid.tiers[0].labels).toEqual(labels);
    expect(problemsIn(structureRules, fixed).filter((problem) => problem.severity !== 'hint')).toEqual([]);
  });
});

test('the first wrong number is found wherever it stands in a long tier', () => {
  const long = tier(
    ...Array.from({ length: 1200 }, (_, at) => `${at} ${at + 1} "${at === 700 ? 'a""b' : '[7]'}"`),
  );
  const number = fc.integer({ min: 1, max: 1200 });
  const miswrite = fc.constantFrom(
    (n) => `${n}0`,
    (n) => `1${n}`,
    (n) => `${n + 1}`,
    (n) => `${Math.floor(n / 10)}`,
  );
  checkRule(rule('wrong-numbering'), long);
  fc.assert(
    fc.property(number, miswrite, (due, written) => {
      checkRule(
        rule('wrong-numbering'),
        long.replace(`intervals [${due}]`, `intervals [⟦${written(due)}⟧]`),
        { fixed: long },
      );
    }),
    { numRuns: 40 },
  );
});
