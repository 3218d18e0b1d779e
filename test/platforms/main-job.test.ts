// The build of one Node must run on others. OTHER_NODE and WINDOWS_NODE name them; the second runs under Wine.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FIXED, SPOKEN, textOf, UNFIXED } from '../faults/support';
import { CLI, intona } from '../support/cli';
import { tempFolder } from '../support/temp';

const { OTHER_NODE, WINDOWS_NODE } = process.env;
const wine = {
  WINEPREFIX: tempFolder(),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  LC_ALL: 'C.UTF-8',
  // Wine claims to be Windows 7.
  NODE_SKIP_PLATFORM_CHECK: '1',
};
const windowsPath = (path: string) => `z:${path.replaceAll('/', '\\')}`;

/** Through files, since Wine's pipes do not suit Node. */
function run([program, ...args]: string[], cwd: string, cache: string) {
  const streams = ['in', 'out', 'err'].map((name) => join(cache, name));
  const stdio = streams.map((path) => openSync(path, 'w+'));
  const env = { ...process.env, ...wine, INTONA_CACHE_DIR: program === 'wine' ? windowsPath(cache) : cache };
  const { status, error } = spawnSync(program, args, { cwd, env, stdio });
  stdio.forEach((descriptor) => closeSync(descriptor));
  if (error) throw error;
  return { status, stdout: readFileSync(streams[1], 'utf8'), stderr: readFileSync(streams[2], 'utf8') };
}
const onOtherNode = (args: string[], cwd: string, cache = tempFolder()) =>
  run([OTHER_NODE, CLI, ...args], cwd, cache);
const onWindows = (args: string[], cwd: string, cache = tempFolder()) =>
  run(['wine', WINDOWS_NODE, windowsPath(CLI), ...args], cwd, cache);

const CHECK = ['check', '.', '--format', 'json'];
const placesIn = (json: string) =>
  JSON.parse(json).findings.map(({ file, line, rule }) => `${file.replaceAll('\\', '/')}:${line} ${rule}`);
let corpus, expected;

beforeAll(() => {
  if (!OTHER_NODE || !WINDOWS_NODE) throw new Error('Set OTHER_NODE and WINDOWS_NODE, as .ci/run does.');
  corpus = tempFolder(SPOKEN);
  expected = placesIn(intona(CHECK, { cwd: corpus }).stdout);
  expect(expected.join()).toContain('suspect-');
});
afterAll(() => spawnSync('wineserver', ['--kill'], { env: { ...process.env, ...wine } }));

test.each([
  ['another release of Node', onOtherNode],
  ['Windows', onWindows],
])('%s finds the same', (_, runThere) => expect(placesIn(runThere(CHECK, corpus).stdout)).toEqual(expected));

describe('on Windows', () => {
  test('a pattern is expanded in any letter case, and its files are fixed', () => {
    const cwd = tempFolder({ '语料 库/a.TextGrid': UNFIXED, '语料 库/b.textgrid': UNFIXED });
    expect(onWindows(['check', '语料 库\\*.TextGrid', '--no-models', '--fix'], cwd).status).toBe(0);
    expect(['a.TextGrid', 'b.textgrid'].map((name) => textOf(cwd, '语料 库', name))).toEqual([FIXED, FIXED]);
  });

  test('a lower-case drive gives relative SARIF paths', () => {
    const cwd = tempFolder({ 's/a.TextGrid': UNFIXED });
    const { stdout } = onWindows(['check', windowsPath(cwd), '--no-models', '--format', 'sarif'], cwd);
    const [{ locations }] = JSON.parse(stdout).runs[0].results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('s/a.TextGrid');
  });

  test("a file at a drive's root is written, replaced in and restored", () => {
    const [drive, cache] = [join(wine.WINEPREFIX, 'drive_c'), tempFolder()];
    const cwd = tempFolder({ 'a.TextGrid': FIXED });
    expect(onWindows(['convert', 'a.TextGrid', '--to', 'short', '--out', 'C:\\b.TextGrid'], cwd).status).toBe(
      0,
    );
    const converted = textOf(drive, 'b.TextGrid');
    onWindows(['find', 'a', 'C:\\b.TextGrid', '--replace', 'x', '--write'], cwd, cache);
    expect(textOf(drive, 'b.TextGrid')).toBe(converted.replace('"a"', '"x"'));
    onWindows(['find', '--undo', 'C:\\b.TextGrid'], cwd, cache);
    expect(textOf(drive, 'b.TextGrid')).toBe(converted);
  });

  test('--out does not replace a grid by another letter case', () => {
    const cwd = tempFolder({ 'a.TextGrid': FIXED });
    writeFileSync(join(cwd, 'b.TextGrid'), UNFIXED);
    expect(onWindows(['convert', 'a.TextGrid', '--to', 'short', '--out', 'B.TEXTGRID'], cwd).status).toBe(2);
    expect(textOf(cwd, 'b.TextGrid')).toBe(UNFIXED);
  });
});
