import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import {
  formatNotation,
  patternNamedAt,
  renamePattern,
  semitonesOf,
  suggestionsAt,
} from '../../server/src/melody/notation/editing';
import { writeContourLine } from '../../server/src/melody/notation/lines';
import { readNotation } from '../../server/src/melody/notation/notation';
import { parseLine } from '../../server/src/melody/notation/services';
import { frameAt } from '../../server/src/signal/acoustics';

const SAMPLE = `%version 1
! two patterns and four contours
$rise = [b-f]
$hat = $rise =? [C-Z] ! a comment
b=C
timed: b4 =2 C3
"say ""hi""": =b Cd @ "a\\b.TextGrid" 0.52-1.31
普: c @ "x.wav"
`;

const PIECES = [
  ...'abC= \t!@:$%"-.,^|()[]{}?*+#é4',
  '$a',
  '$b',
  '$a = ',
  ' @ "f" ',
  '0.5',
  '%version',
  '\u00a0',
];
const junkLine = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((pieces) => pieces.join(''));

const problemsOf = async (text) =>
  (await readNotation(text)).problems.map(({ rule, span }) => [rule, text.slice(span.start, span.end)]);
const formatted = async (text) => applyEdits(text, formatNotation(await readNotation(text)));
const meaningOf = async (text) => {
  const { contours, patterns } = await readNotation(text);
  return [
    contours.map(({ name, code, source, range }) => [name, code.split(/\s+/), source, range]),
    patterns.map(({ name, tree }) => [name, tree]),
  ];
};

describe('reading', () => {
  test('every kind of line is read', async () => {
    const { contours, patterns, problems } = await readNotation(SAMPLE);
    expect(problems).toEqual([]);
    expect(patterns.map(({ name, uses }) => [name, uses.length])).toEqual([
      ['$rise', 1],
      ['$hat', 0],
    ]);
    expect(contours).toMatchObject([
      { code: 'b=C' },
      { name: 'timed', code: 'b4 =2 C3' },
      { name: 'say "hi"', code: '=b Cd', source: 'a\\b.TextGrid', range: { start: 0.52, end: 1.31 } },
      { name: '普', code: 'c', source: 'x.wav', range: undefined },
    ]);
  });

  test.each([
    ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
    ['bare CR', SAMPLE.replaceAll('\n', '\r')],
    ['a byte order mark', `\ufeff${SAMPLE}`],
    ['no last line end', SAMPLE.trimEnd()],
    ['indents, trailing spaces and blank lines', SAMPLE.replaceAll('\n', ' \t\n\n  ')],
    ['no-break spaces', SAMPLE.replace(/ (?=[=@[])/g, '\u00a0')],
  ])('%s change nothing', async (_, text) => {
    expect(await problemsOf(text)).toEqual([]);
    expect(await meaningOf(text)).toEqual(await meaningOf(SAMPLE));
  });

  test('a written line reads back, and its times select the same frames', async () => {
    const time = fc.double({ min: 0, max: 5000, noNaN: true });
    const text = fc.string({ unit: 'grapheme', minLength: 1 });
    await fc.assert(
      fc.asyncProperty(text, text, time, fc.nat(9999), async (name, source, start, frame) => {
        const range = { start, end: 0.01252 + frame / 100 };
        const [line] = (await readNotation(writeContourLine({ name, code: 'b=C', source, range }))).contours;
        expect(line).toMatchObject({ name, source, code: 'b=C' });
        expect(frameAt(line.range.start, Infinity)).toBe(frameAt(range.start, Infinity));
        expect(frameAt(line.range.end, Infinity)).toBe(frameAt(range.end, Infinity));
      }),
    );
  });

  test('the line scanner and the grammar accept the same contours', async () => {
    await fc.assert(
      fc.asyncProperty(junkLine, async (line) => {
        const { value, lexerErrors, parserErrors } = parseLine(line);
        const parsed = lexerErrors.length + parserErrors.length === 0 ? value.contours : [];
        const { contours } = await readNotation(line);
        expect(contours.map(({ code }) => code)).toEqual(parsed.map(({ code }) => code));
      }),
      { numRuns: 1500 },
    );
  });
});

describe('faults', () => {
  test.each([
    ['b?C', 'melody-symbol', '?'],
    ['b=С', 'melody-symbol', 'С'],
    ['b4 = C3', 'melody-symbol', '='],
    ['b 4', 'melody-symbol', '4'],
    ['b0', 'melody-symbol', 'b0'],
    ['b @ 3', 'melody-syntax', '3'],
    ['b @ "x', 'melody-syntax', '"'],
    ['$a = (b', 'melody-syntax', 'b'],
    ['$a = b ) c', 'melody-syntax', ')'],
    ['%version 2', 'melody-syntax', '%version 2'],
    ['b\0=\0', 'melody-syntax', 'b'],
    ['$a = b $c', 'unknown-pattern', '$c'],
    ['$a = b\n$a = c', 'invalid-pattern', '$a'],
    ['$a = b $c\n$c = $a?', 'invalid-pattern', '$a'],
    ['$a = b{4,2}', 'invalid-pattern', '{4,2}'],
    ['$a = (b{99}){99}', 'invalid-pattern', '(b{99}){99}'],
    ['$a = (b\n$c = $a', 'melody-syntax', 'b'],
  ])('%j gets %s on %j', async (text, rule, marked) => {
    expect(await problemsOf(text)).toEqual([[rule, marked]]);
  });

  test('a misspelt pattern suggests the right one', async () => {
    const { problems } = await readNotation('$rise = b\n$hat = $risee C');
    expect(problems).toMatchObject([{ replacement: '$rise' }]);
  });

  test('deep brackets and long chains of patterns are refused', async () => {
    const brackets = `$a = ${'('.repeat(900)}b${')'.repeat(900)}`;
    expect((await readNotation(brackets)).problems[0].message).toMatch(/50 brackets/);
    const chain = Array.from({ length: 300 }, (_, i) => `$p${i} = $p${i + 1}`).concat('$p300 = b');
    for (const lines of [chain, chain.toReversed()]) {
      expect((await readNotation(lines.join('\n'))).problems[0].message).toMatch(/nested over 100/);
    }
  });

  test('junk never harms another line, and formatting keeps its meaning', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(junkLine, { maxLength: 4 }), async (lines) => {
        const junk = lines.join('\n');
        const text = `${junk}\n${SAMPLE}`;
        const { problems, patterns } = await readNotation(text);
        expect(problems.filter(({ span }) => span.start < 0 || span.end > junk.length)).toEqual([]);
        expect(patterns.at(-1).tree).toBeDefined();
        const once = await formatted(text);
        expect(await meaningOf(once)).toEqual(await meaningOf(text));
        expect(await formatted(once)).toBe(once);
      }),
      { numRuns: 200 },
    );
  });
});

describe('editing', () => {
  test('formatting regularises spaces and leaves faulty lines alone', async () => {
    const text = '  x :b   C@"f"  1 - 2.50!note \r\n$a=( b=C|[ b - f ] {2, 3})+$ !  c\r\nb  ?\r\n$b  = (\r\n';
    expect(await formatted(text)).toBe(
      'x: b C @ "f" 1-2.50 !note\r\n$a = (b=C | [b-f]{2,3})+ $ !  c\r\nb  ?\r\n$b  = (\r\n',
    );
  });

  test('rename changes the definition and its uses, and nothing else', async () => {
    const text = '$up = b ! $up\n$upper = $up $up?\n';
    const notation = await readNotation(text);
    const { pattern } = patternNamedAt(notation, text.lastIndexOf('$up'));
    expect(applyEdits(text, renamePattern(notation, pattern, 'rise'))).toBe(
      '$rise = b ! $up\n$upper = $rise $rise?\n',
    );
    expect(() => renamePattern(notation, pattern, '$upper')).toThrow(/already defined/);
    expect(() => renamePattern(notation, pattern, 'a b')).toThrow(/pattern name/);
  });

  test('rename refuses to miss a use on a faulty line', async () => {
    const notation = await readNotation('$up = b\n$hat = ($up');
    expect(() => renamePattern(notation, notation.patterns[0], 'rise')).toThrow(/Mend that line/);
  });

  test.each([
    ['$rise = b\n$hat = c $r', ['$rise']],
    ['$rise = b\n$hat = c $', ['$rise']],
    ['%', ['%version 1']],
    ['b ! ', []],
    ['b @ "', []],
  ])('completion after %j offers %j', async (text, offered) => {
    expect(suggestionsAt(await readNotation(text), text.length).map((item) => item.text)).toEqual(offered);
  });

  test('completion in a code offers all 53 letters with their meaning', async () => {
    const suggestions = suggestionsAt(await readNotation('x: b'), 4);
    expect(suggestions).toHaveLength(53);
    expect(suggestions.find(({ text }) => text === 'C').detail).toBe('fall of 3 st');
  });

  test('hints give semitones', () => expect(semitonesOf('b4 =2 C3')).toBe('+2 0 −3'));
});
