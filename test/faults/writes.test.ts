import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Corpus } from '../../server/src/corpus/corpus';
import { nodeHost } from '../../server/src/host';
import { renameOnDisk } from '../../server/src/service/editing';
import { encodeWav } from '../../server/src/signal/wav';
import { CLI, intona } from '../support/cli';
import { tier } from '../support/grids';
import { tempFolder } from '../support/temp';
import { FIXED, interfere, textOf, UNFIXED } from './support';

const OTHER = tier('0 2 "other"');

describe('--out', () => {
  const files = {
    'a.TextGrid': FIXED,
    'b.TextGrid': OTHER,
    'b.wav': 'RIFF',
    'b.txt': 'a transcript',
    'take.bak': 'NIST_1A\n   1024\n',
    'grid.bak': Buffer.from(`\ufeff${OTHER}`, 'utf16le'),
    'INTONA.JSON': '{}',
  };

  test.each([
    ['b.TextGrid', 'convert a.TextGrid --to short'],
    ['b.TextGrid', 'merge a.TextGrid a.TextGrid a.TextGrid'],
    ['link.csv', 'export a.TextGrid --no-f0'],
    ['b.txt', 'export a.TextGrid --no-f0'],
    ['take.bak', 'export a.TextGrid --no-f0'],
    ['grid.bak', 'convert a.TextGrid --to json'],
    ['INTONA.JSON', 'convert a.TextGrid --to json'],
  ])('%s is not replaced by %s', (out, command) => {
    const cwd = tempFolder(files);
    symlinkSync('b.TextGrid', join(cwd, 'link.csv'));
    const before = textOf(cwd, out);
    const run = intona([...command.split(' '), '--out', out], { cwd });
    expect([run.status, run.stderr, textOf(cwd, out)]).toEqual([
      2,
      expect.stringContaining('replaced'),
      before,
    ]);
  });

  test('may itself be a link out of the corpus, on a second run too', () => {
    const cwd = tempFolder({ 'a.wav': encodeWav(new Float32Array(1600), 16000) });
    symlinkSync(tempFolder(), join(cwd, 'results'));
    expect([1, 2].map(() => intona(['pitch', '.', '--out', 'results'], { cwd }).status)).toEqual([0, 0]);
  });

  test("a name that comes from an id replaces nobody's JSON", () => {
    const cwd = tempFolder({ 'all.ctm': 'u 1 0 1 yes\nv 1 0 1 no\n', 'out/u.json': '{"segments": []}' });
    expect(intona(['convert', 'all.ctm', '--to', 'json', '--out', 'out'], { cwd }).status).toBe(2);
    expect(textOf(cwd, 'out/u.json')).toBe('{"segments": []}');
  });

  test('a command replaces its own output until someone has worked on it', () => {
    const [cwd, cache] = [tempFolder(files), tempFolder()];
    const convert = (...more: string[]) =>
      intona(['convert', 'a.TextGrid', '--to', 'long', '--out', 'c.TextGrid', ...more], { cwd, cache })
        .status;
    expect(convert()).toBe(0);
    writeFileSync(join(cwd, 'a.TextGrid'), OTHER);
    expect([convert(), textOf(cwd, 'c.TextGrid')]).toEqual([0, expect.stringContaining('other')]);
    writeFileSync(join(cwd, 'c.TextGrid'), tier('0 2 "worked on"'));
    expect([convert(), convert('--force')]).toEqual([2, 0]);
  });
});

test('a link is read, but leads no write out of the named folders and shows no foreign text', () => {
  const cwd = tempFolder({
    'corpus/a.TextGrid': FIXED,
    'outside/x.TextGrid': UNFIXED,
    'outside/p.key': 'private',
  });
  symlinkSync('../outside', join(cwd, 'corpus/link'));
  symlinkSync('../outside/p.key', join(cwd, 'corpus/z.TextGrid'));
  const run = intona(['check', 'corpus', '--no-models', '--fix'], { cwd });
  expect(run.stderr).toContain('a link leads out of the corpus');
  expect(run.stdout).toMatch(/link.x\.TextGrid.*wrong-item-count/);
  expect(run.stdout).not.toContain('private');
  expect(textOf(cwd, 'outside/x.TextGrid')).toBe(UNFIXED);
  intona(['check', 'corpus', 'outside', '--no-models', '--fix'], { cwd });
  expect(textOf(cwd, 'outside/x.TextGrid')).toBe(FIXED);
});

describe('find --write', () => {
  const REPLACE = ['find', 'a', '.', '--replace', 'x', '--write'];

  test.each(['SIGINT', 'SIGKILL'])('is undone after %s', async (signal) => {
    const names = Array.from({ length: 200 }, (_, index) => `${1000 + index}.TextGrid`);
    const [cwd, cache] = [tempFolder(Object.fromEntries(names.map((name) => [name, FIXED]))), tempFolder()];
    await interfere(
      REPLACE,
      { cwd, cache },
      () => textOf(cwd, names[2]) !== FIXED,
      (child) => child.kill(signal),
    );
    if (signal === 'SIGINT') expect(readdirSync(cwd)).toEqual(names);
    expect(intona(['find', '--undo', '.'], { cwd, cache }).status).toBe(0);
    expect(names.filter((name) => textOf(cwd, name) !== FIXED)).toEqual([]);
  });

  test('changes nothing that it could not undo', () => {
    const cwd = tempFolder({ 'a.TextGrid': FIXED, file: '' });
    const run = intona(REPLACE, { cwd, cache: join(cwd, 'file') });
    expect([run.status, run.stderr, textOf(cwd, 'a.TextGrid')]).toEqual([
      2,
      expect.stringContaining('--undo'),
      FIXED,
    ]);
  });

  test('does not overwrite what another program wrote meanwhile', () => {
    const folder = tempFolder({ 'a.TextGrid': FIXED });
    const path = join(folder, 'a.TextGrid');
    const { failures } = renameOnDisk(new Corpus(nodeHost(), [folder]), [path], ({ grid }) => {
      writeFileSync(path, OTHER);
      return [{ ...grid.tiers[0].labelSpan(0), text: '"x"' }];
    });
    expect([failures, textOf(path)]).toEqual([[expect.stringContaining('another program')], OTHER]);
  });

  test("waits for another process's lock", async () => {
    const cwd = tempFolder({ 'a.TextGrid': FIXED, 'a.TextGrid.lock': '' });
    const release = `const fs = require('fs'); setTimeout(() => {
      fs.writeFileSync('a.TextGrid', process.argv[1]); fs.rmSync('a.TextGrid.lock'); }, 300)`;
    const holder = spawn(process.execPath, ['-e', release, OTHER], { cwd });
    let seen;
    nodeHost().workspace.exclusively(join(cwd, 'a.TextGrid'), () => (seen = textOf(cwd, 'a.TextGrid')));
    await once(holder, 'exit');
    expect(seen).toBe(OTHER);
  });
});

test("where Intona is gone, git's own merge keeps both sides", () => {
  const cwd = tempFolder({ 'a.TextGrid': FIXED });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (...args: string[]) => spawnSync('git', [...identity, ...args], { cwd, encoding: 'utf8' });
  const commit = (label: string) => {
    writeFileSync(join(cwd, 'a.TextGrid'), FIXED.replace('"a"', `"${label}"`));
    git('add', '.');
    git('commit', '-m', label);
  };
  git('init', '-b', 'main');
  commit('base');
  git('checkout', '-b', 'other');
  commit('theirs');
  git('checkout', 'main');
  commit('ours');
  spawnSync(process.execPath, [CLI, 'git-setup'], { cwd });
  const launcher = join(cwd, '.git/intona-driver.sh');
  writeFileSync(launcher, `intona() { false; }\n${textOf(launcher).replace(/^cli=.*/m, 'cli=gone.js')}`);

  expect(git('diff', 'other').stdout).toMatch(/^-.*"theirs"/m);
  expect(git('merge', 'other').status).toBe(1);
  expect(textOf(cwd, 'a.TextGrid')).toMatch(/<{7} ours\n.*"ours".*\n={7}\n.*"theirs"/);
});
