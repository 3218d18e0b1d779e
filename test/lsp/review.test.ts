import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { intona } from '../support/cli';
import { startServer } from '../support/lsp';
import { filesOf, tempFolder } from '../support/temp';

const REVIEW = 'intona-review.jsonl';
const corpus = synthesiseCorpus({ files: 60, speakers: 1, plantEvery: 6 });
let server, folder, cache;
const read = (name: string) => readFileSync(join(folder, name), 'utf8');
const queue = async (of = server) => (await of.request('intona/review/list', { limit: 100 })).items;
const checked = () => intona(['check', '.', '--format', 'json'], { cwd: folder, cache }).json().findings;
const keyOf = ({ file, name, rule, start }) => `${file ?? name} ${rule} ${start}`;

beforeAll(async () => {
  [folder, cache] = [tempFolder(filesOf(corpus)), tempFolder()];
  server = await startServer(folder, { cache });
  await server.idle();
});
afterAll(() => server.stop());

test('the queue holds what the command line finds, strongest first', async () => {
  const items = await queue();
  expect(items.length).toBeGreaterThan(5);
  expect(items.map(({ suspicion }) => suspicion)).toEqual(
    items.map(({ suspicion }) => suspicion).sort((a, b) => b - a),
  );
  expect(items.map(keyOf).sort()).toEqual(
    checked()
      .filter(({ suspicion }) => suspicion)
      .map(keyOf)
      .sort(),
  );
});

test("an open file's flag has a picture and a fix, and the fix clears it", async () => {
  const { name } = (await queue()).find(({ rule }) => rule === 'suspect-tone');
  const original = read(name);
  await server.open(name);
  const flag = await server.until(() => server.diagnostics(name).find(({ code }) => code === 'suspect-tone'));
  const { contents } = await server.ask('hover', name, { position: flag.range.start });
  expect(contents.value).toMatch(/the model's patterns[^]*Predicted: .*tone/);

  const [fix] = await server.ask('codeAction', name, { range: flag.range, context: { diagnostics: [flag] } });
  await server.apply(fix.edit);
  expect((await server.checked(name)).map(({ code }) => code)).not.toContain('suspect-tone');
  expect(server.text(name)).toBe(
    writeGrid(corpus.find(({ stem }) => name.startsWith(stem)).trueGrid(), 'long'),
  );
  expect(read(name)).toBe(original);
});

test('accept changes a closed file, and undo gives its bytes back', async () => {
  const item = (await queue()).find(({ rule }) => rule === 'suspect-break');
  const original = read(item.name);
  await server.request('intona/review/accept', item);
  expect(read(item.name)).not.toBe(original);
  expect(read(REVIEW)).toContain('"accepted":true');
  expect((await server.request('intona/review/undo')).id).toBe(item.id);
  expect(read(REVIEW)).not.toContain('"accepted"');
  expect(read(item.name)).toBe(original);
});

test('undo takes back accepts, a quick fix and a skip in their own order, and names each', async () => {
  const before = await queue();
  const [first, second, third, fourth] = before.filter(({ rule }) => rule !== 'suspect-tone');
  await server.request('intona/review/accept', first);
  await server.request('intona/review/skip', second);
  await server.request('workspace/executeCommand', { command: 'intona.server.keep', arguments: [third] });
  await server.request('intona/review/accept', fourth);
  expect((await queue()).at(-1)).toMatchObject({ id: second.id, isSkipped: true });
  for (const { uri, id } of [fourth, third, second, first])
    expect(await server.request('intona/review/undo')).toEqual({ uri, id });
  expect(await queue()).toEqual(before);
});

test('two windows keep labels at once; no decision is lost, through a damaged line, Windows paths and re-saving', async () => {
  const other = await startServer(folder, { cache });
  await other.idle();
  const items = (await queue(other)).filter(({ rule }) => rule !== 'suspect-tone');
  await server.request('intona/review/keep', items[0]);
  appendFileSync(join(folder, REVIEW), '{"file": broken\n');
  await Promise.all(
    items.slice(1).map((item, index) => [server, other][index % 2].request('intona/review/keep', item)),
  );
  await other.stop();
  expect(read(REVIEW).split('\n')).toContain('{"file": broken');

  writeFileSync(join(folder, REVIEW), read(REVIEW).replaceAll('/', '\\\\').replaceAll('\n', '\r\n'));
  for (const { name } of items) writeFileSync(join(folder, name), writeGrid(readGrid(read(name)), 'short'));
  const findings = checked();
  expect(findings.map(({ rule }) => rule)).toContain('invalid-review-file');
  expect(findings.map(keyOf).filter((key) => items.map(keyOf).includes(key))).toEqual([]);
  expect(findings.map(({ rule }) => rule)).toContain('suspect-tone');
});

test('a draft goes into new tiers, and leaves the others as they were', async () => {
  const name = 'speaker-a/002.TextGrid';
  const before = readGrid(read(name));
  expect(await server.request('intona/draft', { kind: 'break', uris: [server.uri(name)] })).toEqual({
    changedFiles: 1,
    failures: [],
  });
  const after = readGrid(read(name));
  expect(after.tiers.slice(-2).map((tier) => tier.name)).toEqual([
    'draft breaks',
    'draft breaks probability',
  ]);
  expect(writeGrid({ ...after, tiers: after.tiers.slice(0, -2) }, 'long')).toBe(writeGrid(before, 'long'));
});

test('drafts are listed at their least certain label, adopted, and taken back', async () => {
  const name = 'speaker-a/004.TextGrid';
  const { start, end, tiers } = readGrid(read(name));
  writeFileSync(join(folder, name), writeGrid({ start, end, tiers: tiers.slice(0, 3) }, 'long'));
  await server.request('intona/analyse');
  expect(await server.request('intona/draft/kinds', {})).toContainEqual({
    kind: 'break',
    title: 'Breaks',
    unlabelled: 1,
  });
  await server.request('intona/draft', { kind: 'break' });
  const drafted = read(name);
  const row = (await server.request('intona/draft/list')).find(({ uri }) => uri === server.uri(name));
  expect(row).toMatchObject({ tier: 3, detail: expect.stringContaining(`at ${row.start.toFixed(2)} s`) });
  await server.request('intona/draft/adopt', { uris: [row.uri] });
  expect(
    readGrid(read(name))
      .tiers.map((tier) => tier.name)
      .slice(3),
  ).toEqual(['breaks']);
  await server.request('intona/draft/undo');
  expect(read(name)).toBe(drafted);
});
