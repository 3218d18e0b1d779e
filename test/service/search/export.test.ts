import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvField, csvLine } from '../../../server/src/base/csv';
import { CsvWriter } from '../../../server/src/service/export/csv-writer';
import { grid, tier } from '../../support/grids';
import { corpusOf, DIALOGUE, exported, parseCsv, TOBI, TUNES } from './support';

const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: fc.constantFrom(...'=+-@\'",;\r\n\t 1e.') }),
);

test('every label comes back once one apostrophe is dropped, and none starts a formula', () => {
  fc.assert(
    fc.property(fc.array(anyText, { minLength: 1 }), (labels) => {
      const [cells] = parseCsv(csvLine(labels));
      expect(cells.map((cell) => cell.replace(/^'/, ''))).toEqual(labels);
      expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }),
  );
});

test.each([
  '=C',
  '-L%',
  '007',
  '1e5',
  '1.50',
  '3-',
  '1:3',
  '1/2',
  '5%',
  'jun1',
  'TRUE',
  'NA',
  'nan',
  '#N/A',
  "'em",
])('%s is guarded', (label) => expect(csvField(label)).toBe(`'${label}`));
test.each(['b=C', 'L-L%', '0', '42', '#2', 'ma1', 'may', '普2', 'na', '3p'])('%s is left alone', (label) =>
  expect(csvField(label)).toBe(label),
);

test('the fast writer gives the same bytes', () => {
  const number = fc.oneof(
    fc.double(),
    fc.integer().map((whole) => whole / 1e6),
    fc.maxSafeInteger().map((whole) => whole / 1e6),
    fc.integer(),
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(number, anyText, fc.constant(undefined)), { minLength: 1 }), (cells) => {
      const out = new CsvWriter();
      for (const cell of cells) out.cell(cell);
      out.endRow();
      expect(Buffer.from(out.take()).toString()).toBe(csvLine(cells));
    }),
    { numRuns: 1000 },
  );
});

test('a row has its context, and what is missing is empty', async () => {
  const { rows, notes } = await exported(corpusOf({ 'ann/a.TextGrid': TOBI }), 'tier:words');
  expect(rows).toHaveLength(4);
  expect(Object.fromEntries(Object.entries(rows[1]).filter(([, cell]) => cell !== ''))).toEqual({
    file: 'ann/a.TextGrid',
    speaker: 'ann',
    tier: 'words',
    item: '2',
    label: 'made',
    start: '0.4',
    end: '0.7',
    duration: '0.3',
    previous_label: 'Marianna',
    pause_before: '0',
    pause_after: '0.3',
    on_phrases: 'one',
    on_tones: 'L-',
    on_breaks: "'3-",
  });
  expect(rows[3].on_tones).toBe('!H* L-L%');
  expect(rows[1].f0_mean_hz).toBe('');
  expect(notes).toEqual([expect.stringContaining('1 file (ann/a.TextGrid)')]);
});

test("speakers share columns, and never get each other's labels", async () => {
  const { rows } = await exported(corpusOf({ 'a.TextGrid': DIALOGUE }), 'well', { withF0: false });
  expect(rows.map((row) => [row.speaker, row.on_phones])).toEqual([
    ['A', 'e'],
    ['B', 'v'],
  ]);
  expect(Object.keys(rows[0]).at(-1)).toBe('on_phones');
});

test('tiers of one name each have a column, and items out of order keep their numbers', async () => {
  const text = grid(
    [
      ['x', ['1 2 "late"', '0 1 "early"']],
      ['note', ['0 2 "a"']],
      ['note', ['0 2 "b"']],
    ],
    2,
  );
  const { rows } = await exported(corpusOf({ 'a.TextGrid': text }), 'tier:x');
  expect(rows.map((row) => [row.label, row.item, row.on_note, row.on_note__2].join())).toEqual([
    'early,2,a,b',
    'late,1,a,b',
  ]);
});

test('a table of many chunks, with a label longer than one, is whole', async () => {
  const long = 'é'.repeat(400_000);
  const text = tier(
    ...Array.from({ length: 6000 }, (_, at) => `${at} ${at + 1} "${at === 3000 ? long : `w${at}`}"`),
  );
  const { rows } = await exported(corpusOf({ 'a.TextGrid': text }), '');
  expect(
    rows.map((row) => row.label).join() ===
      Array.from({ length: 6000 }, (_, at) => (at === 3000 ? long : `w${at}`)).join(),
  ).toBe(true);
});

test('F0 of known contours', async () => {
  const { rows } = await exported(corpusOf(TUNES), '', { points: 3 });
  const [hat, flat, drop, psst] = rows;
  expect(rows.map((row) => row.melody)).toEqual(['fF', "'=", 'F', '']);
  expect(flat).toMatchObject({
    voiced: '1',
    f0_mean_hz: '200',
    f0_mean_st: '12',
    f0_range_st: '0',
    f0_hz_2: '200',
    f0_st_3: '12',
  });
  expect(Number(hat.f0_max_time)).toBeCloseTo(0.3, 1);
  expect(Number(hat.f0_range_st)).toBeCloseTo(6, 0);
  expect(Number(drop.f0_slope_st_per_s)).toBeCloseTo(-6 / 0.39, 1);
  expect([1, 2, 3].map((point) => Number(drop[`f0_st_${point}`]).toFixed(1))).toEqual(['10.5', '9.0', '7.4']);
  expect(Object.entries(psst).filter(([column, cell]) => column.startsWith('f0') && cell !== '')).toEqual([]);
  expect(psst.voiced).toBe('0');
});

test('the long table has no gaps, where the wide one has', async () => {
  const corpus = corpusOf({ ...TUNES, 'a.TextGrid': tier('0 2.2 "two"', '2.2 3 ""', '3 3.6 "psst"') });
  const wide = await exported(corpus, '');
  expect([wide.rows[0].f0_hz_4, wide.rows[0].f0_hz_7, wide.rows[0].f0_hz_10]).toEqual(['', '200', '']);
  const { rows, notes } = await exported(corpus, '', { table: 'contours', points: 10 });
  expect(rows.filter(({ f0 }) => Number(f0) >= 199)).toHaveLength(10);
  expect(rows[9]).toEqual({
    filename: 'a.TextGrid',
    interval_label: 'two',
    start: '0',
    end: '2.2',
    steptime: '2',
    stepnumber: '10',
    f0: '200',
    jumpkilleffect: '1',
  });
  expect(notes).toEqual(['1 item has no F0, and so no contour.']);
});
