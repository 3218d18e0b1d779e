import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tier } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const SOUND = tier('0 0.40 "a"', '0.40 1 "b"');
const MISCOUNTED = SOUND.replace('size = 2', 'size = 1');
let folder, server;

beforeAll(async () => {
  folder = tempFolder({ 'closed.TextGrid': MISCOUNTED, 'other.TextGrid': SOUND });
  server = await startServer(folder, { settings: { analyseAudio: false } });
  await server.idle();
});
afterAll(() => server.stop());

const onDisk = (name, type) =>
  server.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: server.uri(name), type }] });

test.each([
  ['interval-gap', 'xmin = 0.40', 'xmin = 0.45'],
  ['interval-overlap', 'xmin = 0.40', 'xmin = 0.35'],
  ['wrong-item-count', 'size = 2', 'size = 3'],
  ['a syntax fault', '"a"', '"a'],
])('%s is flagged as it is typed, and its quick fix mends it', async (fault, old, typed) => {
  const name = `${fault}.TextGrid`;
  expect(await server.open(name, SOUND)).toEqual([]);
  const diagnostics = await server.type(name, old, typed);
  expect(diagnostics).toHaveLength(1);
  expect(diagnostics[0].codeDescription.href).toContain(`rules.md#${diagnostics[0].code}`);

  const [fix] = await server.ask('codeAction', name, {
    range: diagnostics[0].range,
    context: { diagnostics },
  });
  await server.apply(fix.edit);
  expect(await server.checked(name)).toEqual([]);
});

test('closed files are covered, and followed on disk', async () => {
  await server.until(() => server.rules('closed.TextGrid').includes('wrong-item-count'));
  writeFileSync(join(folder, 'other.TextGrid'), MISCOUNTED);
  await onDisk('other.TextGrid', 2);
  await server.until(() => server.rules('other.TextGrid').length === 1);
  rmSync(join(folder, 'other.TextGrid'));
  await onDisk('other.TextGrid', 3);
  await server.until(() => server.rules('other.TextGrid').length === 0);
  expect(server.rules('closed.TextGrid')).toEqual(['wrong-item-count']);
});

test('"fix all" edits open files in the editor and closed ones on disk', async () => {
  await server.open('open.TextGrid', MISCOUNTED);
  expect(await server.request('intona/fixAll', { unsafe: false })).toEqual({ changedFiles: 2, failures: [] });
  expect(server.text('open.TextGrid')).toBe(SOUND);
  expect(readFileSync(join(folder, 'closed.TextGrid'), 'utf8')).toBe(SOUND);
});

test('a file that is open under another path has one set of findings, and "fix all" leaves its bytes to the editor', async () => {
  const own = tempFolder({ 'real/a.TextGrid': MISCOUNTED });
  symlinkSync(join(own, 'real'), join(own, 'shortcut'), 'junction');
  const linked = await startServer(own, { settings: { analyseAudio: false } });
  await linked.until(() => linked.rules('real/a.TextGrid').length === 1);
  await linked.open('shortcut/a.TextGrid', MISCOUNTED.replace('"a"', '"unsaved"'));
  expect(['real', 'shortcut'].map((name) => linked.rules(`${name}/a.TextGrid`))).toEqual([
    [],
    ['wrong-item-count'],
  ]);
  expect(await linked.request('intona/fixAll', { unsafe: false })).toEqual({ changedFiles: 1, failures: [] });
  expect(linked.text('shortcut/a.TextGrid')).toBe(SOUND.replace('"a"', '"unsaved"'));
  expect(readFileSync(join(own, 'real/a.TextGrid'), 'utf8')).toBe(MISCOUNTED);
  await linked.stop();
});

test('a hover gives the duration, and shows its label as text', async () => {
  await server.open('hover.TextGrid', tier('0 0.24 "![](http://localhost/x)"'));
  const { contents } = await server.ask('hover', 'hover.TextGrid', {
    position: server.rangeOf('hover.TextGrid', 'http').start,
  });
  expect(contents.value).toContain('240 ms');
  expect(contents.value).not.toContain('](http');
});
