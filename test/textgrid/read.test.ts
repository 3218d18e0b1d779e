import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeBinaryGrid } from '../../server/src/textgrid/binary';
import { encodeText, MAX_FILE_BYTES, readGridFile } from '../../server/src/textgrid/file';
import { readGrid } from '../../server/src/textgrid/read';
import { formatNumber, parseNumber, quote } from '../../server/src/textgrid/spelling';
import { writeGrid } from '../../server/src/textgrid/write';
import { contentOf, grid as gridOf, rowsOf, tier } from '../support/grids';
import { form, FORMS, lineEnd, soundGrid, textOf, tierOf } from './arbitraries';

describe('sound grids', () => {
  test('read back as they were written, in every form and with every line end', () =>
    fc.assert(
      fc.property(soundGrid, form, lineEnd, (data, textForm, end) => {
        const grid = readGrid(textOf(data, textForm, end));
        expect(grid.faults).toEqual([]);
        expect(grid.form).toBe(textForm);
        expect(contentOf(grid)).toEqual(contentOf(data));
      }),
    ));

  test('have spans that hold their values', () =>
    fc.assert(
      fc.property(soundGrid, form, (data, textForm) => {
        const { text, tiers } = readGrid(writeGrid(data, textForm));
        const at = ({ start, end }) => text.slice(start, end);
        for (const each of tiers) {
          expect(at(each.nameSpan)).toBe(quote(each.name));
          each.labels.forEach((label, item) => {
            expect([at(each.startSpan(item)), at(each.endSpan(item))].map(Number)).toEqual([
              each.starts[item],
              each.ends[item],
            ]);
            expect(at(each.labelSpan(item))).toBe(quote(label));
            expect(at(each.itemSpan(item))).toMatch(
              { long: /^\w+ \[\d+\]:/, short: /^\d/, chronological: /^! / }[textForm],
            );
          });
        }
      }),
    ));

  test('survive the binary form', () =>
    fc.assert(
      fc.property(soundGrid, (data) => {
        const bytes = writeBinaryGrid(data);
        const file = readGridFile(bytes);
        expect(contentOf(file.grid)).toEqual(contentOf(data));
        expect(encodeText(file.grid.text, file)).toEqual(bytes);
      }),
    ));
});

describe('numbers', () => {
  test.each([
    [3, '3'],
    [-0, '-0'],
    [0.0001, '0.0001'],
    [0.00001, '1e-05'],
    [1e15, '1e+15'],
    [0.1 + 0.2, '0.30000000000000004'],
    [1234567890123456, '1234567890123456'],
    // An exact tie at 17 figures, which C rounds to even.
    [100 + 2 ** -15, '100.00003051757812'],
    [NaN, '--undefined--'],
  ])('%s is written as %s', (value, spelling) => expect(formatNumber(value)).toBe(spelling));

  test('every double reads back exactly', () =>
    fc.assert(
      fc.property(
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.integer({ min: 0, max: 20 }),
        (value, decimals) => {
          expect(parseNumber(formatNumber(value)).value).toBe(value);
          const fixed = (Math.abs(value) % 1000).toFixed(decimals);
          expect(readGrid(tier(`${fixed} "p"`)).tiers[0].starts[0]).toBe(Number(fixed));
        },
      ),
      { numRuns: 500 },
    ));
});

describe('recovery', () => {
  const rows = [
    [0, 1, 'one'],
    [1, 2, ''],
    [2, 3, 'three'],
    [3, 4, ' four'],
    [4, 10, 'five'],
  ];
  const data = {
    start: 0,
    end: 10,
    tiers: [
      tierOf('w', rows),
      tierOf('p', [
        [1, 'H*'],
        [2, 'L%'],
      ]),
    ],
  };

  test.each(FORMS)('a quote added to or taken from a label harms no other item, in %s form', (textForm) => {
    const { text, tiers } = readGrid(writeGrid(data, textForm));
    rows.forEach((_, item) => {
      const { start, end } = tiers[0].labelSpan(item);
      const added = Array.from(
        { length: end - start },
        (__, at) => `${text.slice(0, start + at)}"${text.slice(start + at)}`,
      );
      const taken = [start, end - 1].map((at) => text.slice(0, at) + text.slice(at + 1));
      for (const broken of [...added, ...taken]) {
        const grid = readGrid(broken);
        expect(
          grid.faults.map(({ kind }) => kind),
          broken,
        ).toEqual(['quote']);
        expect(rowsOf(grid.tiers[0]).toSpliced(item, 1)).toEqual(rows.toSpliced(item, 1));
        expect(rowsOf(grid.tiers[1])).toEqual(rowsOf(data.tiers[1]));
      }
    });
  });

  test('a line taken from the long form is one fault, and costs no other value', () => {
    const lines = writeGrid(data, 'long').split('\n');
    lines.forEach((line, at) => {
      if (!line.includes('=') && !line.includes('<')) return;
      const grid = readGrid(lines.toSpliced(at, 1).join('\n'));
      expect(grid.faults, line).toHaveLength(1);
      const labels = grid.tiers.flatMap((each) => each.labels);
      expect(labels, line).toEqual(
        data.tiers.flatMap((each) => each.labels).map((label) => (line.includes(`"${label}"`) ? '' : label)),
      );
      expect(grid.tiers[0].ends, line).toEqual(data.tiers[0].ends);
    });
  });

  test('every fault of a file is listed', () => {
    const text = tier('0 1,5 "a"', '1.5 2 "b"c"', '2 3 “d”').replace('size = 3', 'size = 2');
    expect(readGrid(text).faults.map(({ kind }) => kind)).toEqual(['item-count', 'number', 'quote', 'quote']);
  });
});

describe('storage', () => {
  const text = tier('0 1 "é"').replace('\n', '\r\n').replace('xmax = 1 \n', 'xmax = 1 \r');
  const utf16be = (source: string) => Buffer.from(source, 'utf16le').swap16();

  test.each([
    ['utf-8', Buffer.from(text)],
    ['utf-8', Buffer.from(`\ufeff${text}`)],
    ['utf-16le', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['utf-16le', Buffer.from(text, 'utf16le')],
    ['utf-16be', utf16be(`\ufeff${text}`)],
    ['utf-16be', utf16be(`\ufeff${text}! \ud800`)],
    ['iso-8859-1', Buffer.from(`${text}! \x81\x92`, 'latin1')],
    ['iso-8859-1', Buffer.from(`\xef\xbb\xbf${text}`, 'latin1')],
  ])('%s comes back byte for byte (case %#)', (encoding, bytes) => {
    const file = readGridFile(bytes);
    expect([file.encoding, file.grid.tiers[0].labels]).toEqual([encoding, ['é']]);
    expect(encodeText(file.grid.text, file)).toEqual(bytes);
  });

  test.each([
    ['gbk', '\xd6\xd0', '中'],
    ['macroman', '\x8e', 'é'],
  ])('%s is used when it is named', (encoding, stored, label) => {
    const bytes = Buffer.from(tier(`0 1 "${stored}"`), 'latin1');
    const file = readGridFile(bytes, encoding);
    expect(file.grid.tiers[0].labels).toEqual([label]);
    expect(encodeText(file.grid.text, file)).toEqual(bytes);
  });

  test('writing is refused, with the cause, where it would lose or change something', () => {
    const latin = readGridFile(Buffer.from(text, 'latin1'));
    expect(() => encodeText(text.replace('é', 'ə'), latin)).toThrow(/has no "ə"/);
    expect(() => encodeText(text.replace('é', 'Ã©'), latin)).toThrow(/taken for UTF-8/);
    const notGbk = readGridFile(Buffer.from(tier('0 1 "\xff"'), 'latin1'), 'gbk');
    expect(() => encodeText(notGbk.grid.text, notGbk)).toThrow(/not valid gbk/);
    const halved = readGridFile(utf16be(`\ufeff${text}`).subarray(0, -1));
    expect(() => encodeText(halved.grid.text, halved)).toThrow(/not valid utf-16be/);
  });

  test('an unknown encoding, a cut binary file and a huge file are faults, not exceptions', () => {
    const faultOf = (...input: [Uint8Array, string?]) => readGridFile(...input).grid.faults[0].message;
    expect(faultOf(Buffer.from(text, 'latin1'), 'klingon')).toMatch(/"klingon"/);
    expect(faultOf(writeBinaryGrid(readGrid(text)).subarray(0, -1))).toMatch(/stop short/);
    expect(faultOf(new Uint8Array(MAX_FILE_BYTES + 1))).toMatch(/limit is 256 MB/);
  });
});

describe('long runs of plain items', () => {
  const figures = fc.stringMatching(/^\d{1,4}(\.\d{0,17})?$/);
  /** Halfway between two doubles, or next to that. */
  const nearTies = ['9007199254740993', '9007199254740993.0', '4503599627370496.5', '4503599627370497.51'];

  test('times are rounded correctly', () =>
    fc.assert(
      fc.property(
        fc.array(fc.oneof(figures, fc.double({ min: 0.001, max: 9999, noNaN: true }).map(String)), {
          minLength: 200,
          maxLength: 200,
        }),
        (random) => {
          const words = [...nearTies, ...random];
          const rows = words.slice(1).map((word, at) => `${words[at]} ${word} "a"`);
          const [{ starts, ends }] = readGrid(gridOf({ words: rows }, 1)).tiers;
          expect([starts[0], ...Array.from(ends)]).toEqual(words.map(Number));
          expect(starts.slice(1)).toEqual(ends.slice(0, -1));
        },
      ),
      { numRuns: Number(process.env.FUZZ_ROUNDS ?? 30) },
    ));

  test('a file of many windows, with unusual labels among the plain ones, reads back with its spans', () => {
    const labels = [
      'a',
      '中',
      'say "hi"',
      '😀',
      'two\nlines',
      '',
      'x'.repeat(3000),
      ...Array(700).fill('ma1'),
    ];
    const rows = Array.from({ length: 5000 }, (_, at) => [at / 7, (at + 1) / 7, labels[at % labels.length]]);
    const data = {
      start: 0,
      end: 800,
      tiers: [
        tierOf('w', rows, 800),
        tierOf(
          'p',
          rows.map((row) => row.slice(1)),
          800,
        ),
      ],
    };
    for (const textForm of ['long', 'short'] as const) {
      const { text, faults, ...read } = readGrid(textOf(data, textForm, '\r\n'));
      expect([faults, contentOf(read)]).toEqual([[], contentOf(data)]);
      const [intervals] = read.tiers;
      const spelt = rows.map((_, item) =>
        Number(text.slice(intervals.startSpan(item).start, intervals.startSpan(item).end)),
      );
      expect(spelt).toEqual(data.tiers[0].starts);
    }
  });
});
