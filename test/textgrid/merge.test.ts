import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { summarise } from '../../server/src/textgrid/compare/describe';
import { diffGrids } from '../../server/src/textgrid/diff';
import { editGrid } from '../../server/src/textgrid/edit';
import { mergeGrids } from '../../server/src/textgrid/merge';
import { readGrid } from '../../server/src/textgrid/read';
import { isTidy } from '../../server/src/textgrid/time-order';
import { contentOf, grid, rowsOf, tier } from '../support/grids';
import { form, soundGrid, textOf, tierOf } from './arbitraries';

function merge(base: string | undefined, ours: string, theirs: string) {
  const { edits, conflicts } = mergeGrids(base && readGrid(base), readGrid(ours), readGrid(theirs));
  const text = applyEdits(ours, edits);
  return { text, grid: readGrid(text), conflicts: conflicts.map(({ message }) => message) };
}
const edited = (text: string, changes) => applyEdits(text, editGrid(readGrid(text), changes));
const summaryOf = (older: string, newer: string) => summarise(diffGrids(readGrid(older), readGrid(newer)));

const SIZE = 12;
const baseText = fc
  .tuple(fc.array(fc.constantFrom('', 'a', 'b', 'c'), { minLength: SIZE, maxLength: SIZE }), form)
  .map(([labels, textForm]) => {
    const intervals = tierOf(
      'w',
      labels.map((label, at) => [at, at + 1, label]),
      SIZE,
    );
    const points = tierOf(
      'p',
      labels.map((label, at) => [at + 0.5, label]),
      SIZE,
    );
    return textOf({ start: 0, end: SIZE, tiers: [intervals, points] }, textForm);
  });

/** Changes that stay within items `item` and `item + 1`. */
const LOCAL_CHANGES = [
  () => [],
  (item, label) => [{ kind: 'setLabel', tier: 0, item, label }],
  (item, label, shift) => [{ kind: 'moveEdge', tier: 0, item, edge: 'end', time: item + 1 + shift }],
  (item, label, shift) => [{ kind: 'splitInterval', tier: 0, time: item + 1.5 + shift, labels: [label, ''] }],
  (item, label, shift) => [{ kind: 'splitInterval', tier: 0, time: item + 0.5 + shift }],
  (item) => [{ kind: 'mergeIntervals', tier: 0, item }],
  (item, label) => [{ kind: 'insertItem', tier: 0, start: item + 0.25, end: item + 0.75, label }],
  (item, label) => [{ kind: 'setLabel', tier: 1, item, label }],
  (item) => [{ kind: 'removeItem', tier: 1, item }],
  (item, label, shift) => [{ kind: 'moveEdge', tier: 1, item, edge: 'start', time: item + 0.5 + shift }],
  (item, label, shift) => [
    { kind: 'insertItem', tier: 1, start: item + 1 + shift, end: item + 1 + shift, label },
  ],
];
const step = fc.record({
  kind: fc.nat(LOCAL_CHANGES.length - 1),
  label: fc.constantFrom('', 'a', 'x', 'y'),
  shift: fc.constantFrom(-0.2, 0.1, 0.3),
  isOurs: fc.boolean(),
});
const steps = fc.array(step, { minLength: SIZE / 2, maxLength: SIZE / 2 });
const changesOf = (list) =>
  list.flatMap(({ kind, label, shift }, place) => LOCAL_CHANGES[kind](2 * place, label, shift));

describe('merge', () => {
  test('edits in different places always merge to both', () =>
    fc.assert(
      fc.property(baseText, steps, (base, all) => {
        const side = (isOurs: boolean) =>
          edited(base, changesOf(all.map((each) => (each.isOurs === isOurs ? each : { kind: 0 }))));
        const merged = merge(base, side(true), side(false));
        expect(merged.conflicts).toEqual([]);
        expect(contentOf(merged.grid)).toEqual(contentOf(readGrid(edited(base, changesOf(all)))));
      }),
      { numRuns: Number(process.env.FUZZ_ROUNDS ?? 500) },
    ));

  test('edits in the same places give a sound grid with the new labels of both sides', () =>
    fc.assert(
      fc.property(baseText, steps, steps, (base, ourSteps, theirSteps) => {
        const named = (list, side) => list.map((each, at) => ({ ...each, label: `${side}${at}` }));
        const [ours, theirs] = [
          edited(base, changesOf(named(ourSteps, 'our'))),
          edited(base, changesOf(named(theirSteps, 'their'))),
        ];
        const merged = merge(base, ours, theirs);
        expect(merged.grid.faults).toEqual([]);
        expect(merged.grid.tiers.every(isTidy)).toBe(true);
        for (const label of `${ours}${theirs}`.match(/"(?:our|their)\d"/g) ?? [])
          expect(merged.text).toContain(label);
        expect(merged.conflicts.length > 0).toBe(merged.grid.tiers.length > 2);
      }),
      { numRuns: Number(process.env.FUZZ_ROUNDS ?? 500) },
    ));

  test('an unchanged side, or the same change on both, gives the changed grid', () =>
    fc.assert(
      fc.property(soundGrid, soundGrid, form, (older, newer, textForm) => {
        const [base, changed] = [textOf(older, textForm), textOf(newer, textForm)];
        expect(merge(base, changed, base).text).toBe(changed);
        expect(merge(base, changed, changed).text).toBe(changed);
        expect(contentOf(merge(base, base, changed).grid)).toEqual(contentOf(newer));
      }),
      { numRuns: 300 },
    ));

  const base = tier('0 1 "a"', '1 2 "b"', '2 3 "c"');

  test('a moved boundary and a new label next to it both arrive, in our layout', () => {
    const ours = tier('0 1.00 "a"', '1.00 2 "B"', '2 3 "c"').replaceAll('\n', '\r\n');
    const merged = merge(base, ours, tier('0 1 "a"', '1 2.5 "b"', '2.5 3 "c"'));
    expect(merged.text).toBe(tier('0 1.00 "a"', '1.00 2.5 "B"', '2.5 3 "c"').replaceAll('\n', '\r\n'));
  });

  test('two annotators can work in one long empty interval', () => {
    const merged = merge(
      tier('0 9 ""'),
      tier('0 1 ""', '1 2 "x"', '2 9 ""'),
      tier('0 5 ""', '5 6 "y"', '6 9 ""'),
    );
    expect([merged.text, merged.conflicts]).toEqual([
      tier('0 1 ""', '1 2 "x"', '2 5 ""', '5 6 "y"', '6 9 ""'),
      [],
    ]);
  });

  test('a conflict is named, and their side gets a tier of its own', () => {
    const merged = merge(base, base.replace('"b"', '"x"'), base.replace('"b"', '"y"').replace('"c"', '"z"'));
    expect(merged.conflicts).toEqual(['we have "x" and they "y", for "b"']);
    expect(merged.text).toBe(
      grid({
        words: ['0 1 "a"', '1 2 "x"', '2 3 "z"'],
        'words (merge conflict: theirs)': ['0 1 ""', '1 2 "y"', '2 3 ""'],
      }),
    );
  });

  test('one boundary moved two ways, and two that would cross, are conflicts', () => {
    const moved = (first: number, second: number) =>
      tier(`0 ${first} "a"`, `${first} ${second} "b"`, `${second} 3 "c"`);
    expect(merge(base, moved(1.1, 2), moved(1.2, 2)).conflicts).toEqual([
      expect.stringMatching(/both moved.*1\.100.*1\.200/),
    ]);
    const crossed = merge(base, moved(1.8, 2), moved(1, 1.2));
    expect(crossed.grid.tiers.map((each) => each.ends)).toEqual([
      [1.8, 2, 3],
      [1, 1.2, 3],
    ]);
  });

  test('a time that one side only rounded gives way to a move by the other', () => {
    const at = (time: string) => tier(`0 ${time} "a"`, `${time} 3 "b"`);
    const merged = merge(at('1.23456789'), at('1.234568'), at('1.3'));
    expect([merged.text, merged.conflicts]).toEqual([at('1.3'), []]);
  });

  test('a point that one side put far away does not take the new label of the other', () => {
    const points = (row: string) => grid({ tones: [row] }, 9);
    expect(merge(points('1 "H*"'), points('5 "H*"'), points('1 "L*"')).conflicts).toEqual([
      'we have nothing and they "L*", for "H*"',
    ]);
  });

  test('a rename, a new tier and a new order merge with edits', () => {
    const [words, tones, notes] = [['0 1 "a"', '1 3 "b"'], ['1 "H*"'], ['0 3 "n"']];
    const merged = merge(
      grid({ words, tones }),
      grid({ words, tones: ['1 "L*"'], notes }),
      grid({ tones, Words: words }),
    );
    expect([merged.text, merged.conflicts]).toEqual([grid({ tones: ['1 "L*"'], notes, Words: words }), []]);
  });

  test('a tier that one side removed and the other changed is kept', () => {
    const [words, tones] = [['0 3 "a"'], ['1 "H*"']];
    const merged = merge(grid({ words, tones }), grid({ words }), grid({ words, tones: ['1 "L*"'] }));
    expect(merged.conflicts).toEqual(['we removed the tier and they changed it, so it is kept']);
    expect(rowsOf(merged.grid.tiers[1])).toEqual([[1, 'L*']]);
  });

  test('gaps and intervals without length pass through', () => {
    const faulty = (first: string, last: string) =>
      tier(`0 1 "${first}"`, '1 1 "z"', '1 2 "b"', '2.5 3 "c"', `2.9 4 "${last}"`);
    expect(merge(faulty('a', 'd'), faulty('A', 'd'), faulty('a', 'D')).text).toBe(faulty('A', 'D'));
  });

  test('a file that both sides made merges without a base', () => {
    const merged = merge(undefined, tier('0 1 "x"', '1 3 ""'), tier('0 2 ""', '2 3 "y"'));
    expect([merged.text, merged.conflicts]).toEqual([tier('0 1 "x"', '1 2 ""', '2 3 "y"'), []]);
  });
});

describe('diff', () => {
  test('is empty exactly when the content is the same', () =>
    fc.assert(
      fc.property(baseText, steps, form, (base, all, textForm) => {
        const [older, newer] = [
          readGrid(base),
          readGrid(textOf(readGrid(edited(base, changesOf(all.slice(0, 2)))), textForm)),
        ];
        expect(diffGrids(older, newer).length === 0).toBe(
          JSON.stringify(contentOf(older)) === JSON.stringify(contentOf(newer)),
        );
      }),
    ));

  const older = tier('0 1 "a"', '1 2 "b"', '2 3 "c"', '3 4 ""');
  test.each([
    ['1 label changed, 1 boundary moved', tier('0 1.1 "a"', '1.1 2 "B"', '2 3 "c"', '3 4 ""')],
    ['3 boundaries moved', tier('0 1.1 "a"', '1.1 2.1 "b"', '2.1 3.1 "c"', '3.1 4 ""')],
    ['1 interval split', tier('0 1 "a"', '1 1.5 "b"', '1.5 2 "x"', '2 3 "c"', '3 4 ""')],
    [
      '2 boundaries moved, 1 interval split',
      tier('0 1.1 "a"', '1.1 1.5 "b1"', '1.5 2.1 "b2"', '2.1 3 "c"', '3 4 ""'),
    ],
    ['1 run of intervals merged', tier('0 2 "ab"', '2 3 "c"', '3 4 ""')],
    ['1 interval added', tier('0 1 "a"', '1 2 "b"', '2 3 "c"', '3 3.2 ""', '3.2 3.5 "x"', '3.5 4 ""')],
    ['1 interval removed', tier('0 1 "a"', '2 3 "c"', '3 4 ""')],
    ['1 tier renamed', older.replace('"words"', '"Words"')],
  ])('says "%s"', (summary, newer) => expect(summaryOf(older, newer)).toBe(summary));

  test('tells moved points from new ones, and twin tiers by their content', () => {
    expect(summaryOf(tier('1 "H*"', '2 "L*"', '4 "L%"'), tier('1.1 "H*"', '3 "H-"', '4 "H%"'))).toBe(
      '1 label changed, 1 point moved, 1 point added, 1 point removed',
    );
    const [first, second] = [
      ['t', ['0 1 "a"']],
      ['t', ['0 1 "b"']],
    ] as [string, string[]][];
    expect(summaryOf(grid([first, second]), grid([second, first]))).toBe('1 tier moved');
  });
});
