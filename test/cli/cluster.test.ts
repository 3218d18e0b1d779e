import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { writePitchTier } from '../../server/src/textgrid/pitch-file';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const WORDS = 12;
const random = new Random(3);

/** Words of half a second that rise or fall. An accent covers a third of its word, and each word has a point. */
function sentence(stem: string, baseHz: number) {
  const rises = Array.from({ length: WORDS }, (_, word) => word === 0 || random.next() < 0.6);
  const frames = rises.flatMap((isRise, word) => {
    const rangeSt = (isRise ? 1 : -1) * (5 + 2 * random.next());
    return Array.from({ length: 50 }, (_, frame) => [
      word + frame / 100,
      baseHz * 2 ** ((rangeSt * (frame / 50 - 0.5)) / 12),
    ]);
  });
  return {
    [`${stem}.PitchTier`]: writePitchTier({
      start: 0,
      end: WORDS,
      times: frames.map(([sec]) => sec),
      hz: frames.map(([, hz]) => hz),
    }),
    [`${stem}.TextGrid`]: grid({
      words: rises.flatMap((_, at) => [`${at} ${at}.5 "yes"`, `${at}.5 ${at + 1} ""`]),
      phono: rises.flatMap((isRise, at) => [
        `${at} ${at}.3 ""`,
        `${at}.3 ${at}.45 "${isRise ? 'L*H' : 'H*L'}"`,
        `${at}.45 ${at + 1} ""`,
      ]),
      marks: rises.map((_, at) => `${at}.25 "x"`),
    }),
  };
}
const files = Object.assign(
  {},
  ...[1, 2, 3, 4].flatMap((n) => [sentence(`ann/${n}`, 220), sentence(`bob/${n}`, 110)]),
);
const grids = Object.keys(files).filter((name) => name.endsWith('.TextGrid'));
const cache = tempFolder();
const shared = tempFolder(files);
const run = (cwd: string, ...args: string[]) => intona(args, { cwd, cache });
const read = (cwd: string, name: string) => readFileSync(join(cwd, name), 'utf8');
const cells = (csv: string) =>
  csv
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));
const plotted = (...args: string[]) => {
  const out = join(tempFolder(), 'data.csv');
  expect(run(shared, 'plot', ...args, '.', '--out', out).stderr).toBe('');
  return cells(readFileSync(out, 'utf8'));
};
const NAMES = 'name 1 up; name 2 down';

test('rises and falls are two clusters, whoever speaks', () => {
  const { count, clusters, warnings } = run(
    shared,
    'cluster',
    '.',
    '--unit',
    'word',
    '--format',
    'json',
  ).json();
  expect([count, warnings]).toEqual([2, []]);
  expect(clusters.map(({ mean }) => Math.sign(Math.trunc((mean.at(-1) - mean[0]) / 4)))).toEqual([1, -1]);
  expect(clusters[0].count).toBe(
    grids
      .map((name) => files[name])
      .join()
      .match(/L\*H/g).length,
  );
  expect(clusters[0].examples).toHaveLength(3);
});

test('a draft is taken back byte for byte, or adopted and then checked by suspect-label', () => {
  const cwd = tempFolder(files);
  const draft = () => run(cwd, 'cluster', '.', '--unit', 'word', '--steps', NAMES, '--draft', 'tune').status;
  expect(draft()).toBe(0);
  expect(read(cwd, grids[0])).toContain('"draft tune probability"');
  run(cwd, 'adopt', '--discard', '.');
  expect(grids.map((name) => read(cwd, name))).toEqual(grids.map((name) => files[name]));

  draft();
  run(cwd, 'adopt', '.');
  writeFileSync(join(cwd, grids[0]), read(cwd, grids[0]).replace('"up"', '"down"'));
  const { stdout } = run(cwd, 'check', '.', '--format', 'json');
  const flags = [JSON.parse(stdout)]
    .flatMap((report) => report.findings ?? report)
    .filter(({ rule }) => rule === 'suspect-label');
  expect(flags).toMatchObject([{ file: grids[0], tier: 'tune', start: 0, given: 'down', suggested: 'up' }]);
});

test('points are drafted as points, and a dropped cluster gets no label', () => {
  const cwd = tempFolder(files);
  run(cwd, 'cluster', '.', '--unit', 'tier:marks', '--clusters', '2', '--steps', 'drop 2', '--draft', 'kind');
  const drafted = /"TextTier"\s+name = "draft kind"([^]*?)class/.exec(read(cwd, grids[0]))[1];
  expect(drafted).toMatch(/number = 0.25\s+mark = "cluster 1"/);
  expect(drafted.match(/mark = /g)).toHaveLength(files[grids[0]].match(/L\*H/g).length);
});

test('the editor drafts what its chart shows as one step, and refuses a stale chart', async () => {
  const cwd = tempFolder(files);
  const server = await startServer(cwd, { cache });
  const options = { unit: 'word', steps: NAMES };
  const { clustering } = await server.request('intona/chart', { kind: 'clusters', options });
  await expect(
    server.request('intona/clusters/draft', { options, key: 'old', tier: 'tune' }),
  ).rejects.toThrow(/have changed/);
  const report = await server.request('intona/clusters/draft', {
    options,
    key: clustering.key,
    tier: 'tune',
  });
  expect(report).toMatchObject({ changedFiles: grids.length, failures: [] });
  expect(read(cwd, grids[0])).toContain('"up"');
  await server.request('intona/clusters/undo', null);
  expect(grids.map((name) => read(cwd, name))).toEqual(grids.map((name) => files[name]));
});

test('the map colours a word by its accent, though a blank covers more of it', () => {
  const groups = plotted('map', '--unit', 'word', '--colour', 'phono').map((row) => row[5]);
  expect(groups).toEqual(grids.toSorted().flatMap((name) => files[name].match(/L\*H|H\*L/g)));
});

test("patterns averages a tier's labels by speaker, without phones or tones", () => {
  const rows = plotted('patterns', '--labels', 'tier:phono', '--unit', 'word', '--by', 'speaker');
  const ends = rows
    .filter((row) => row[3] === '100')
    .map(([label, speaker, , , st]) => [label, speaker, Math.sign(Math.trunc(+st / 2))]);
  expect(ends).toEqual([
    ['H*L', 'ann', -1],
    ['H*L', 'bob', -1],
    ['L*H', 'ann', 1],
    ['L*H', 'bob', 1],
  ]);
  expect(new Set(plotted('patterns').map(([label]) => label))).toEqual(new Set(['H*L', 'L*H']));
});
