import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { applyEdits } from '../../server/src/base/span';
import { Annotation } from '../../server/src/corpus/annotation';
import { whyUnrelated } from '../../server/src/service/versions/compare';
import { editGrid } from '../../server/src/textgrid/edit';
import { readGridFile } from '../../server/src/textgrid/file';
import { mergeGrids } from '../../server/src/textgrid/merge';
import { readGrid } from '../../server/src/textgrid/read';
import { isTidy } from '../../server/src/textgrid/time-order';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { tempFolder } from '../support/temp';

const load = (set: string, count: number) =>
  readdirSync(corpusPath(set), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.TextGrid'))
    .sort()
    .slice(0, count)
    .map((name) => new Annotation(name, readGridFile(readFileSync(corpusPath(set, name))), {}));

test("kappa and the agreement per label are scikit-learn's", () => {
  const random = new Random(1);
  const [a, b, files] = [[], [], {}];
  for (const { path, grid } of load('french-prominence', 8)) {
    const { index, labels } = grid.tiers.find(({ name }) => name === 'prom');
    const second = labels.map((label) => (random.below(4) === 0 ? random.pick(['S', 'W', '0', '']) : label));
    const changes = second.map((label, item) => ({ kind: 'setLabel' as const, tier: index, item, label }));
    files[`a/${path}`] = grid.text;
    files[`b/${path}`] = applyEdits(grid.text, editGrid(grid, changes));
    a.push(...labels.map((label) => label.trim()));
    b.push(...second.map((label) => label.trim()));
  }
  const folder = tempFolder(files);
  const args = ['agree', join(folder, 'a'), join(folder, 'b'), '--tier', 'prom', '--format', 'json'];
  const [{ items, kappa, labels }] = intona(args).json().tiers;
  const script = `import json, sys
from sklearn.metrics import cohen_kappa_score, f1_score
a, b, labels = json.load(sys.stdin)
print(json.dumps([cohen_kappa_score(a, b), *f1_score(a, b, labels=labels, average=None)]))`;
  const input = JSON.stringify([a, b, labels.map(({ label }) => label)]);
  const theirs = JSON.parse(
    execFileSync(process.env.INTONA_PYTHON ?? 'python3', ['-c', script], { input, encoding: 'utf8' }),
  );
  expect(items).toBe(a.length);
  expect([kappa, ...labels.map(({ agreement }) => agreement)]).toEqual(
    theirs.map((value) => expect.closeTo(value, 12)),
  );
});

test.each([
  ['english-read', 200],
  ['mandarin-50', 50],
  ['french-prominence', 5],
])('edits in different places of the grids of %s merge to both', (set, count) => {
  const random = new Random(count);
  for (const { path, grid } of load(set, count)) {
    const sides = [[], []];
    for (const { index: tier, kind, starts, ends, labels } of grid.tiers.filter(isTidy)) {
      for (let item = 0; kind === 'interval' && item + 1 < labels.length; item += 2 + random.below(4)) {
        const time = starts[item] + 0.7 * (ends[item] - starts[item]);
        random.pick(sides).push(
          random.pick([
            { kind: 'setLabel', tier, item, label: random.pick(labels) },
            { kind: 'moveEdge', tier, item, edge: 'end', time },
            { kind: 'splitInterval', tier, time },
            { kind: 'mergeIntervals', tier, item },
          ]),
        );
      }
    }
    const [ours, theirs, both] = [...sides, sides.flat()].map((changes) =>
      applyEdits(grid.text, editGrid(grid, changes)),
    );
    const { edits, conflicts } = mergeGrids(grid, readGrid(ours), readGrid(theirs));
    expect
      .soft(
        conflicts.map(({ message }) => message),
        path,
      )
      .toEqual([]);
    expect.soft(applyEdits(ours, edits) === both, path).toBe(true);
  }
});

test.each(['english-read', 'mandarin-tones', 'mandarin-breaks'])(
  'grids of different sentences of %s are told apart',
  (set) => {
    const grids = load(set, 400);
    const missed = grids.slice(1).filter((grid, at) => !whyUnrelated(grids[at], grid));
    expect(missed.length).toBeLessThan(0.03 * grids.length);
  },
);
