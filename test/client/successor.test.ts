import { expect, test } from 'vitest';
import { successorOf } from '../../client/webview/timeline/successor';
import { Tier } from '../../client/webview/timeline/tier';
import { timelineGrid } from '../../server/src/service/timeline/grid';
import { readGrid } from '../../server/src/textgrid/read';
import { grid } from '../support/grids';

const tiersOf = (rows) =>
  timelineGrid({ grid: readGrid(grid(rows)) }).tiers.map((data, index) => new Tier(data, index));
const WORDS = ['0 1 "a"', '1 2 "b"', '2 3 "c"'];

test.each([
  ['its start moves later', { words: ['0 1.7 "a"', '1.7 2 "b"', '2 3 "c"'] }, [1.7, 2, 0]],
  ['everything moves', { words: ['0 2 "a"', '2 2.5 "b"', '2.5 3 "c"'] }, [2, 2.5, 0]],
  ['it is relabelled and moved', { words: ['0 1.1 "a"', '1.1 2 "x"', '2 3 "c"'] }, [1.1, 2, 0]],
  ['an earlier one is split', { words: ['0 0.5 "a"', '0.5 1.1 ""', '1.1 2 "b"', '2 3 "c"'] }, [1.1, 2, 0]],
  ['a tier is put before its own', { other: WORDS, words: WORDS }, [1, 2, 1]],
  ['its tier is renamed', { mots: WORDS }, [1, 2, 0]],
  ['it is merged away', { words: ['0 2 "a"', '2 3 "c"'] }, undefined],
  ['its tier is replaced by two', { one: WORDS, two: WORDS }, undefined],
])('the selected interval is followed when %s', (_, rows, expected) => {
  const found = successorOf({ start: 1, end: 2, tier: 0 }, tiersOf({ words: WORDS }), tiersOf(rows));
  expect(found && [found.start, found.end, found.tier]).toEqual(expected);
});
