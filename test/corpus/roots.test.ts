import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { Corpus } from '../../server/src/corpus/corpus';
import { rootAbove } from '../../server/src/corpus/roots';
import { allEntries } from '../../server/src/service/melody/sources';
import { memoryHost, ROOT } from '../support/memory-host';

test('a file belongs to the first root above it, which may end in a separator', () => {
  const [outer, inner] = [join(ROOT, 'a') + sep, join(ROOT, 'a', 'b')];
  const path = join(inner, 'x.TextGrid');
  expect([rootAbove([outer, inner], path), rootAbove([inner, outer], path)]).toEqual([outer, inner]);
  expect(rootAbove([inner, path], `${inner}c${sep}x.TextGrid`)).toBeUndefined();
  expect(rootAbove([path], path)).toBeUndefined();
});

/** A list that counts how often its items are read. */
function counting(items, counter) {
  return new Proxy(items, { get: (list, key) => (counter.reads++, list[key]) });
}

test.each([
  ['folders', (at) => `${at}`, (corpus) => corpus.files.grid.filter((path) => corpus.contains(path))],
  ['recordings for a melody command', (at) => `${at}/y.wav`, (corpus) => allEntries(corpus)],
])('naming many %s costs a few steps for each', (_what, nameOf, use) => {
  const numbers = [...Array(100).keys()];
  const files = numbers.flatMap((at) => [`${at}/x.TextGrid`, `${at}/y.wav`].map((name) => [name, '']));
  const counter = { reads: 0 };
  const roots = numbers.map((at) => join(ROOT, nameOf(at)));
  expect(use(new Corpus(memoryHost(Object.fromEntries(files)), counting(roots, counter)))).toHaveLength(100);
  expect(counter.reads).toBeLessThan(20 * roots.length);
});
