import fc from 'fast-check';
import type { GridData, TextForm, TierData } from '../../server/src/textgrid/grid';
import { writeGrid } from '../../server/src/textgrid/write';

export const FORMS: TextForm[] = ['long', 'short', 'chronological'];

/** Labels that look like the grammar, beside ordinary ones. */
export const label = fc.oneof(
  fc.constantFrom(
    '',
    'a',
    'ma1',
    '中',
    'é😀',
    '"',
    '""',
    'a "b"',
    '5" nails',
    '! no',
    '<exists>',
    ' x ',
    '\n',
  ),
  fc.constantFrom('IntervalTier', 'xmin = 1\nxmax = 2\n', '1\n2\n"', 'intervals [7]:', 'ooTextFile'),
  fc.string({ maxLength: 6 }),
);

/** Rows are `[start, end, label]`, or `[time, label]` for points. */
export function tierOf(
  name: string,
  rows: (string | number)[][],
  end = 10,
  kind = rows[0]?.length === 2 ? 'point' : 'interval',
) {
  const column = (at: number) => rows.map((row) => row.at(at));
  return { kind, name, start: 0, end, starts: column(0), ends: column(-2), labels: column(-1) } as TierData;
}

const times = fc
  .uniqueArray(
    fc.oneof(
      fc.integer({ min: 1, max: 999 }).map((n) => n / 100),
      fc.double({ min: 0.01, max: 9.99, noNaN: true }),
    ),
    { maxLength: 6 },
  )
  .map((list) => list.sort((a, b) => a - b));

const soundTier = fc
  .tuple(label, fc.boolean(), times, fc.array(label, { minLength: 7, maxLength: 7 }))
  .map(([name, isPoint, cuts, labels]) =>
    isPoint
      ? tierOf(
          name,
          cuts.map((time, at) => [time, labels[at]]),
          10,
          'point',
        )
      : tierOf(
          name,
          [0, ...cuts].map((time, at) => [time, cuts[at] ?? 10, labels[at]]),
        ),
  );

export const soundGrid: fc.Arbitrary<GridData> = fc
  .array(soundTier, { minLength: 1, maxLength: 3 })
  .map((tiers) => ({ start: 0, end: 10, tiers }));

export const form = fc.constantFrom(...FORMS);
export const lineEnd = fc.constantFrom('\n', '\r\n', '\r');

export function textOf(data: GridData, textForm: TextForm, end = '\n') {
  return writeGrid(data, textForm).replaceAll('\n', end);
}
