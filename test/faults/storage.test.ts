import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, intona } from '../support/cli';
import { tempFolder } from '../support/temp';
import { expectNoStackTrace, FIXED, SPOKEN, textOf, UNFIXED } from './support';

const FIX = ['check', '.', '--no-models', '--fix'];
const onPosix = test.skipIf(process.platform === 'win32');

/** A limit on the size of files stands in for a full disk: writes fail part of the way through. */
function withFullDisk(args: string[], cwd: string) {
  const env = { ...process.env, INTONA_CACHE_DIR: tempFolder() };
  const command = ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, CLI, ...args];
  return spawnSync('sh', command, { cwd, env, encoding: 'utf8' });
}

onPosix('on a full disk a fix leaves the grid as it was, says why, and goes on', () => {
  const long = UNFIXED.replace('"b"', `"${'b'.repeat(9000)}"`);
  const cwd = tempFolder({ 'long.TextGrid': long, 'short.TextGrid': UNFIXED });
  const run = withFullDisk(FIX, cwd);
  expectNoStackTrace(run);
  expect([run.status, run.stderr]).toEqual([
    2,
    expect.stringMatching(/long.TextGrid was not fixed: .*cannot be written/),
  ]);
  expect(readdirSync(cwd).map((name) => textOf(cwd, name))).toEqual([long, FIXED]);
});

onPosix('with no room for the cache, the models still run', () => {
  const run = withFullDisk(['check', '.'], tempFolder(SPOKEN));
  expectNoStackTrace(run);
  expect(run.stdout).toMatch(/\[suspect-\w+\]/);
});

onPosix.each([
  ['folder', 0o555, 0o666],
  ['file', 0o777, 0o444],
])('a read-only %s is checked, and a fix says that it cannot write', (_, folderMode, fileMode) => {
  const cwd = tempFolder({ 'a.TextGrid': UNFIXED });
  chmodSync(join(cwd, 'a.TextGrid'), fileMode);
  // Root may write anywhere, so it runs a copy of the product as nobody.
  const product = tempFolder();
  for (const name of ['dist', 'package.json', 'language-configuration.json'])
    cpSync(name, join(product, name), { recursive: true });
  for (const folder of [dirname(cwd), product]) chmodSync(folder, 0o755);
  const node = join(product, 'node');
  cpSync(process.execPath, node);
  chmodSync(cwd, folderMode);
  const run = spawnSync(node, [join(product, 'dist/cli.js'), ...FIX], {
    cwd,
    env: { INTONA_CACHE_DIR: join(product, 'cache') },
    encoding: 'utf8',
    uid: process.getuid() === 0 ? 65534 : undefined,
  });
  chmodSync(cwd, 0o755);
  expectNoStackTrace(run);
  expect(run.stderr).toMatch(/a.TextGrid was not fixed: .*permission denied/);
  expect(run.stdout).toContain('[wrong-item-count]');
  expect([readdirSync(cwd), textOf(cwd, 'a.TextGrid')]).toEqual([['a.TextGrid'], UNFIXED]);
});

onPosix('names with spaces and Chinese characters, links that loop and a list from Windows all work', () => {
  const name = '语料 库/说话人 #1 (100%).TextGrid';
  const cwd = tempFolder({ [name]: UNFIXED, 'list.txt': `\ufeff${name}\r\n\r\n` });
  symlinkSync('..', join(cwd, '语料 库/up'));
  symlinkSync('self.TextGrid', join(cwd, 'self.TextGrid'));
  const places = (args: string[]) =>
    intona(['check', '--no-models', '--format', 'json', ...args], { cwd })
      .json()
      .findings.map(({ file, rule }) => `${file} ${rule}`);
  expect(places(['.'])).toEqual(['self.TextGrid unreadable-file', `${name} wrong-item-count`]);
  expect(places(['--files-from', 'list.txt'])).toEqual([`${name} wrong-item-count`]);
  intona(FIX, { cwd });
  expect(textOf(cwd, name)).toBe(FIXED);
});

test('a damaged model is refused by name', () => {
  const cwd = tempFolder(SPOKEN);
  const cache = tempFolder();
  intona(['train', 'break', '.', '--out', 'a.model'], { cwd, cache });
  writeFileSync(join(cwd, 'cut.model'), textOf(cwd, 'a.model').slice(0, -200));
  const predict = (model: string) =>
    intona(['predict', 'break', 'speaker-a/001.TextGrid', '--model', model], { cwd, cache });
  expect(predict('a.model').status).toBe(0);
  expect(predict('cut.model')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/cut.model cannot be used: it is damaged/),
  });
});
