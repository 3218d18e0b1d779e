import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/base/span';
import { GRID_COMMANDS } from '../../../server/src/protocol/editing';
import { structureRules } from '../../../server/src/rules/structure';
import { offeredCommands, planCommand, spanOfFocus } from '../../../server/src/service/editing/commands';
import { findTarget } from '../../../server/src/service/editing/target';
import { formatTime, parseTime, timeBetween } from '../../../server/src/service/editing/time';
import { editGrid } from '../../../server/src/textgrid/edit';
import { readGridFile } from '../../../server/src/textgrid/file';
import { readGrid } from '../../../server/src/textgrid/read';
import { writeGrid } from '../../../server/src/textgrid/write';
import { problemsIn } from '../../support/check-rule';
import { grid, tier } from '../../support/grids';
import { annotated } from './support';

function run(command, marked: string, options = {}) {
  const { grid: before, text, cursor, spans } = annotated(marked);
  const selection = spans[0] ?? (cursor === undefined ? undefined : { start: cursor, end: cursor });
  return applyEdits(
    text,
    editGrid(before, planCommand(command, findTarget(before, selection, options)).changes),
  );
}

describe('intervals', () => {
  test('a split goes to the middle, and keeps the spelling of the other times', () =>
    expect(run('splitInterval', tier('0 0.40 "m‸a1"', '0.40 1 "b"'))).toBe(
      tier('0 0.2 "ma1"', '0.2 0.40 ""', '0.40 1 "b"'),
    ));

  test('a split between words divides the label', () =>
    expect(run('splitInterval', tier('0 0.7 "red ‸kite"'))).toBe(tier('0 0.3 "red"', '0.3 0.7 "kite"')));

  test('a tier and a time need no cursor', () =>
    expect(run('splitInterval', tier('0 1 "a"', '1 90 "b"'), { tier: 'words', time: '1:02.1' })).toBe(
      tier('0 1 "a"', '1 62.1 "b"', '62.1 90 ""'),
    ));

  test('merging joins the labels of neighbours, or of a selection', () => {
    expect(run('mergeWithNext', tier('0 1 "‸a"', '1 2 "b"'))).toBe(tier('0 2 "a b"'));
    expect(run('mergeWithPrevious', tier('0 1 "a"', '1 2 "‸b"'))).toBe(tier('0 2 "a b"'));
    expect(run('mergeWithNext', tier('0 1 "⟦a"', '1 2 "b"', '2 3 "c⟧"', '3 4 "d"'))).toBe(
      tier('0 3 "a b c"', '3 4 "d"'),
    );
  });

  test('an insertion fills a gap, or takes a part of an interval', () => {
    expect(run('insertInterval', tier('0 1 "‸a"', '2 3 "b"'))).toBe(tier('0 1 "a"', '1 2 ""', '2 3 "b"'));
    expect(run('insertInterval', tier('0 3 "‸"'), { time: 1, end: 2, label: 'x"' })).toBe(
      tier('0 1 ""', '1 2 "x"""', '2 3 ""'),
    );
  });

  test.each([
    ['the one before', ['a', '‸b', 'c'], ['0 2 "a"', '2 3 "c"']],
    ['the next, for the first', ['‸a', 'b', 'c'], ['0 2 "b"', '2 3 "c"']],
    ['an empty neighbour', ['a', '‸b', ''], ['0 1 "a"', '1 3 ""']],
    ['both empty neighbours', ['', '‸b', ''], ['0 3 ""']],
    ['itself, if alone', ['‸a'], ['0 1 ""']],
  ])("a deleted interval's time goes to %s", (_, labels, after) =>
    expect(run('deleteInterval', tier(...labels.map((label, i) => `${i} ${i + 1} "${label}"`)))).toBe(
      tier(...after),
    ),
  );
});

test('points are inserted and deleted', () => {
  const tones = (...rows: string[]) => grid({ tones: rows }, 2);
  expect(run('insertPoint', tones('1 "‸H*"'))).toBe(tones('1 "H*"', '1.5 ""'));
  expect(run('insertPoint', tones('2 "‸L%"'))).toBe(tones('1 ""', '2 "L%"'));
  expect(run('deletePoint', tones('1 "‸H*"', '2 "L%"'))).toBe(tones('2 "L%"'));
});

test('tiers are added, duplicated, moved and removed', () => {
  const [a, b] = [['0 1 "a"'], ['0.5 "b"']];
  const before = grid({ a: ['0 1 "‸a"'], b });
  expect(run('addIntervalTier', before, { name: 'c' })).toBe(grid({ a, c: ['0 1 ""'], b }));
  expect(readGrid(run('addPointTier', before)).tiers[1]).toMatchObject({ name: 'points', kind: 'point' });
  expect(run('duplicateTier', before)).toBe(grid({ a, 'a copy': a, b }));
  expect(run('moveTierDown', before)).toBe(grid({ b, a }));
  expect(run('moveTierUp', before, { tier: 2 })).toBe(grid({ b, a }));
  expect(run('removeTier', before)).toBe(grid({ b }, 1));
});

test.each([
  ['splitInterval', tier('0 1 "a"'), {}, 'Put the cursor in a tier'],
  ['splitInterval', tier('0 1 "‸a"'), { time: 'soon' }, 'is not a time'],
  ['splitInterval', tier('0 1 "‸a"'), { time: 1 }, 'no interval to split'],
  ['insertPoint', tier('1 "‸a"'), { time: 5 }, 'outside the tier'],
  ['insertPoint', tier('0 1 "‸a"'), {}, 'has no points'],
  ['addPointTier', tier('0 1 "a"'), { name: 'words' }, 'already'],
  ['removeTier', tier('0 1 "‸a"'), {}, 'only tier'],
  ['deleteInterval', tier('0 1 "‸a"', '1 2 "b"c"'), {}, 'Fix this fault'],
])('%s refuses with a reason', (command, marked, options, reason) =>
  expect(() => run(command, marked, options)).toThrow(reason),
);

test('any run of offered commands leaves a sound grid, in every form', () => {
  const start = readGrid(grid({ words: ['0 1 "a b"', '1 2 ""', '2 3 "c"'], tones: ['0 "H*"', '3 "L%"'] }));
  const seen = new Set();
  const steps = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 8 });
  fc.assert(
    fc.property(fc.constantFrom('long', 'short', 'chronological'), steps, (form, choices) => {
      let current = readGrid(writeGrid(start, form));
      for (const [place, choice] of choices) {
        const offset = place % current.text.length;
        const target = findTarget(current, { start: offset, end: offset });
        const offered = [...offeredCommands(target).values()];
        const command = offered[choice % offered.length];
        seen.add(command);
        const plan = planCommand(command, target);
        const file = readGridFile(Buffer.from(applyEdits(current.text, editGrid(current, plan.changes))));
        current = file.grid;
        expect(problemsIn(structureRules, file)).toEqual([]);
        if (plan.focus) expect(spanOfFocus(current, plan.focus)).toBeDefined();
      }
    }),
    { numRuns: 300 },
  );
  expect(seen.size).toBe(GRID_COMMANDS.length);
});

describe('times', () => {
  test.each([
    ['83,5', 83.5],
    [' 1:23.5 ', 83.5],
    ['1:00:00.1', 3600.1],
    ['850 ms', 0.85],
    ['１．５s', 1.5],
    [1e-7, 1e-7],
  ])('%s is read', (typed, sec) => expect(parseTime(typed)).toBe(sec));

  test('what is shown reads back', () =>
    fc.assert(fc.property(fc.nat(20_000_000), (ms) => parseTime(formatTime(ms / 1000)) === ms / 1000)));

  test('a default time lies strictly inside its interval', () =>
    fc.assert(
      fc.property(fc.nat(1e6), fc.integer({ min: -8, max: 2 }), (ms, power) => {
        const [start, end] = [ms / 1000, ms / 1000 + 10 ** power];
        return start < timeBetween(start, end) && timeBetween(start, end) < end;
      }),
    ));
});
