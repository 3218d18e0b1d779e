import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import type { GridChange } from '../../server/src/protocol/grid-change';
import { editGrid } from '../../server/src/textgrid/edit';
import { formatGrid } from '../../server/src/textgrid/format';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { contentOf, grid, rowsOf, tier } from '../support/grids';
import { form, label, lineEnd, soundGrid, textOf, tierOf } from './arbitraries';

const edited = (text: string, ...changes: GridChange[]) =>
  applyEdits(text, editGrid(readGrid(text), changes));
const rowsAfter = (text: string, ...changes: GridChange[]) =>
  rowsOf(readGrid(edited(text, ...changes)).tiers[0]);
const HEADER = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n';

/** One change of each kind, with what it does to plain rows. `at` picks the item. */
const ITEM_CHANGES = [
  (rows, item, text) => {
    rows[item][rows[item].length - 1] = text;
    return { kind: 'setLabel', item, label: text };
  },
  (rows, item) => {
    rows.splice(item, 1);
    return { kind: 'removeItem', item };
  },
  (rows, item, text) => {
    const [start, end, old] = rows[item];
    if (old === undefined) {
      const time = (start + (rows[item + 1]?.[0] ?? 10)) / 2;
      rows.splice(item + 1, 0, [time, text]);
      return { kind: 'insertItem', start: time, end: time, label: text };
    }
    rows.splice(item, 1, [start, (start + end) / 2, old], [(start + end) / 2, end, '']);
    return { kind: 'splitInterval', time: (start + end) / 2 };
  },
  (rows, item, text) => {
    if (rows[item].length === 2 || !rows[item + 1]) return undefined;
    rows.splice(item, 2, [rows[item][0], rows[item + 1][1], text]);
    return { kind: 'mergeIntervals', item, label: text };
  },
];

test('any changes to items and tiers give the text that Praat would write for the result', () => {
  const step = fc.record({ kind: fc.nat(3), item: fc.nat(), text: label, ofTier: fc.nat(5), to: fc.nat(3) });
  fc.assert(
    fc.property(
      soundGrid,
      form,
      lineEnd,
      fc.array(step, { minLength: 3, maxLength: 3 }),
      (data, textForm, end, steps) => {
        fc.pre(
          data.tiers.every(({ starts }) =>
            Array.from(starts).every((time, at) => !(time - starts[at - 1] < 1e-9)),
          ),
        );
        const changes = [];
        let tiers = data.tiers.map((each, index) => {
          const [rows, { kind, item, text, ofTier }] = [rowsOf(each), steps[index]];
          const change = rows.length > 0 && ITEM_CHANGES[kind](rows, item % rows.length, text);
          if (change) changes.push({ ...change, tier: index });
          if (ofTier === 0) changes.push({ kind: 'renameTier', tier: index, name: text });
          return tierOf(ofTier === 0 ? text : each.name, rows, 10, each.kind);
        });
        const { ofTier, to, item } = steps[2];
        const index = item % tiers.length;
        if (ofTier === 1) tiers = tiers.toSpliced(index, 1);
        if (ofTier === 1) changes.push({ kind: 'removeTier', tier: index });
        if (ofTier === 2) tiers = tiers.toSpliced(index, 1).toSpliced(to, 0, tiers[index]);
        if (ofTier === 2) changes.push({ kind: 'moveTier', tier: index, to });
        if (ofTier === 3)
          tiers = tiers.toSpliced(
            to,
            0,
            tierOf('new', [
              [0, 2, ''],
              [2, 3, 'x'],
              [3, 10, ''],
            ]),
          );
        if (ofTier === 3)
          changes.push({
            kind: 'addTier',
            at: to,
            name: 'new',
            tierKind: 'interval',
            items: [{ start: 2, end: 3, label: 'x' }],
          });

        const [result, wanted] = [edited(textOf(data, textForm, end), ...changes), { ...data, tiers }];
        expect(contentOf(readGrid(result))).toEqual(contentOf(wanted));
        // Chronological items that start together may stand in either order.
        const linesOf = (text: string) => (textForm === 'chronological' ? text.split(end).sort() : text);
        expect(linesOf(result)).toEqual(linesOf(textOf(wanted, textForm, end)));
      },
    ),
    { numRuns: 600 },
  );
});

describe('items', () => {
  const words = tier('0 1.50 "a"', '1.50 2.00 "b"', '2.00 3 "c"');

  test('moving a boundary changes two numbers, spelt as on another tier', () => {
    const text = grid({ words: ['0 1 "a"', '1 2 "b"'], phones: ['0 1.250 "a"', '1.250 2 "b"'] });
    const edits = editGrid(readGrid(text), [
      { kind: 'moveEdge', tier: 0, item: 1, edge: 'start', time: 1.25 },
    ]);
    expect(edits.map((edit) => [text.slice(edit.start, edit.end), edit.text])).toEqual([
      ['1', '1.250'],
      ['1', '1.250'],
    ]);
  });

  test('a split and a merge keep the spelling of the old boundaries', () => {
    expect(edited(words, { kind: 'splitInterval', tier: 0, time: 1.75, labels: ['x', 'y'] })).toBe(
      tier('0 1.50 "a"', '1.50 1.75 "x"', '1.75 2.00 "y"', '2.00 3 "c"'),
    );
    expect(edited(words, { kind: 'mergeIntervals', tier: 0, item: 0 })).toBe(
      tier('0 2.00 "a b"', '2.00 3 "c"'),
    );
  });

  test('merges chain, and Chinese labels are joined without a space', () => {
    const merges = [1, 0].map((item) => ({ kind: 'mergeIntervals', tier: 0, item }) as const);
    expect(rowsAfter(tier('0 1 "中"', '1 2 "文"', '2 3 ""'), ...merges)).toEqual([[0, 3, '中文']]);
  });

  test('intervals go into gaps and into other intervals, several at once', () => {
    const insertions = [
      [0, 1, 'w'],
      [4, 5, 'y'],
      [2, 3, 'x'],
      [5, 6, 'z'],
      [7, 8, 'gap'],
    ].map(([start, end, text]) => ({ kind: 'insertItem', tier: 0, start, end, label: text }) as GridChange);
    expect(rowsAfter(tier('0 6 "old"', '9 10 "last"'), ...insertions).map((row) => row.join(' '))).toEqual([
      '0 1 w',
      '1 2 old',
      '2 3 x',
      '3 4 ',
      '4 5 y',
      '5 6 z',
      '7 8 gap',
      '9 10 last',
    ]);
  });

  test('a point that passes another changes places with it', () =>
    expect(
      rowsAfter(tier('1 "a"', '2 "b"', '4 "c"'), {
        kind: 'moveEdge',
        tier: 0,
        item: 0,
        edge: 'start',
        time: 3,
      }),
    ).toEqual([
      [2, 'b'],
      [3, 'a'],
      [4, 'c'],
    ]));

  test.each([
    [{ kind: 'moveEdge', tier: 0, item: 0, edge: 'end', time: 2 }, /no time for "b"/],
    [{ kind: 'splitInterval', tier: 0, time: 1.5 }, /no interval to split/],
    [{ kind: 'insertItem', tier: 0, start: 1, end: 2.5, label: 'x' }, /no room/],
    [{ kind: 'setLabel', tier: 0, item: 3, label: 'x' }, /no interval 4/],
    [{ kind: 'removeTier', tier: 1 }, /no tier 2/],
  ])('%j is refused', (change, cause) => expect(() => edited(words, change as GridChange)).toThrow(cause));

  test('a new item copies the layout of the file, and leaves comments where they are', () => {
    const compact = (count: number, rows: string) =>
      `${HEADER}0 3 <exists> 1\n"IntervalTier" "t" 0 3 ${count}\n${rows}`;
    expect(
      edited(compact(2, '\t0 2 "a" ! check\n\t2 3 "b"'), { kind: 'splitInterval', tier: 0, time: 1 }),
    ).toBe(compact(3, '\t0 1 "a" ! check\n\t1 2 ""\n\t2 3 "b"'));
    const tabbed = (text: string) => text.replaceAll('    ', '\t').replaceAll(' \n', '\r\n');
    expect(edited(tabbed(tier('0 2 "a"')), { kind: 'splitInterval', tier: 0, time: 1 })).toBe(
      tabbed(tier('0 1 "a"', '1 2 ""')),
    );
  });

  test('20,000 changes go into one call', () => {
    const rows = Array.from({ length: 20_000 }, (_, at) => [at, at + 1, 'x']);
    const text = writeGrid({ start: 0, end: 20_000, tiers: [tierOf('t', rows, 20_000)] }, 'long');
    const splits = rows.map((_, at) => ({ kind: 'splitInterval', tier: 0, time: at + 0.5 }) as const);
    const result = readGrid(applyEdits(text, editGrid(readGrid(text), splits)));
    expect([result.faults, result.tiers[0].labels.length]).toEqual([[], 40_000]);
  });
});

describe('formatting', () => {
  const formatted = (text: string) => applyEdits(text, formatGrid(readGrid(text)));

  test('leaves the layout of Praat alone', () =>
    fc.assert(
      fc.property(
        soundGrid,
        form,
        lineEnd,
        (data, textForm, end) => formatGrid(readGrid(textOf(data, textForm, end))).length === 0,
      ),
    ));

  test('mends indents, keys and numbering, and keeps spellings and comments', () => {
    const tidy = tier('0 1.50 "a"', '1.50 2 "b"');
    const untidy = tidy
      .replace(/^ +| +$/gm, '')
      .replace('intervals [2]', 'intervals [9]')
      .replace('text = "b"', 'mark = "b"');
    expect(formatted(untidy)).toBe(tidy);
    expect(formatted(`${untidy.replace('"a"', '"a" ! check')}the end`)).toMatch(
      /"a" ! check\n[^]*\nthe end$/,
    );
  });

  test('is declined for a file that Praat cannot read', () =>
    expect(() => formatted(tier('0 1 "a"b"'))).toThrow(/must be doubled/));
});
