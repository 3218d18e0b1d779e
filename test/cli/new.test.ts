import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeWav } from '../../server/src/signal/wav';
import { readGrid } from '../../server/src/textgrid/read';
import { tone } from '../signal/support';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

/** Two phrases, the first with a stop's closure in it. */
const isSpoken = (sec) => (sec > 0.3 && sec < 0.6) || (sec > 0.7 && sec < 1) || (sec > 1.5 && sec < 1.8);
const SOUND = encodeWav(
  tone(() => 150, 2).map((sample, at) => sample * (isSpoken(at / 16000) ? 1 : 0.003)),
  16000,
);
const DONE = grid({ 词: ['0 2 "a"'], tones: ['1 "H*"'] });

const gridIn = (folder, name) => readGrid(readFileSync(join(folder, name), 'utf8'));
const tiersIn = (folder, name) => gridIn(folder, name).tiers.map(({ name, kind }) => `${name} ${kind}`);

test('a bare recording gets the tiers that are named, cut at its silences, and nothing to complain of', () => {
  const cwd = tempFolder({ 'a.wav': SOUND });
  expect(intona(['new', 'a.wav', '--tiers', 'words, tones:point', '--cut-at-silences'], { cwd }).status).toBe(
    0,
  );
  expect(tiersIn(cwd, 'a.TextGrid')).toEqual(['words interval', 'tones point']);
  const { ends } = gridIn(cwd, 'a.TextGrid').tiers[0];
  expect(Array.from(ends, (sec) => Math.round(sec * 20) / 20)).toEqual([0.3, 1, 1.5, 1.8, 2]);
  expect(intona(['check', '.', '--no-models'], { cwd }).status).toBe(0);
});

test("a folder's missing grids go where the others are, with their tiers, and no file is replaced", () => {
  const files = { 'grids/a.TextGrid': DONE, 'grids/lost.TextGrid': '', 'wav/bad.wav': 'no sound' };
  const cwd = tempFolder({ ...files, 'wav/a.wav': SOUND, 'wav/b.wav': SOUND, 'wav/lost.wav': SOUND });
  const { status, stderr, json } = intona(['new', 'wav', '--format', 'json'], { cwd });
  expect([status, json().map(({ file }) => file)]).toEqual([2, [join('grids', 'b.TextGrid')]]);
  expect(stderr).toContain('bad.wav');
  expect(tiersIn(cwd, 'grids/b.TextGrid')).toEqual(['词 interval', 'tones point']);

  expect(intona(['new', 'wav/a.wav'], { cwd }).stderr).toContain('exists already');
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(join(cwd, name), 'utf8')).toBe(content);
  expect(existsSync(join(cwd, 'wav/a.TextGrid'))).toBe(false);
});

test('an empty grid is offered this, and is filled when it is named', () => {
  const cwd = tempFolder({ 'a.wav': SOUND, 'a.TextGrid': '\n' });
  expect(intona(['check', 'a.TextGrid', '--no-models'], { cwd }).stdout).toContain('intona new');
  expect(intona(['new', 'a.TextGrid'], { cwd }).status).toBe(0);
  expect(gridIn(cwd, 'a.TextGrid')).toMatchObject({ end: 2, faults: [] });
});

test('no grid is made through a link that leads out of the named folders', () => {
  const cwd = tempFolder({ 'corpus/a.wav': SOUND, 'archive/b.wav': SOUND });
  symlinkSync('../archive', join(cwd, 'corpus/wav'));
  const { status, stderr } = intona(['new', 'corpus', '--tiers', 'words'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('a link leads out of the corpus')]);
  expect(['corpus/a', 'archive/b'].map((stem) => existsSync(join(cwd, `${stem}.TextGrid`)))).toEqual([
    true,
    false,
  ]);
});
