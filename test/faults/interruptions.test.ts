import { existsSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { intona } from '../support/cli';
import { tempFolder } from '../support/temp';
import { expectNoStackTrace, filesUnder, FIXED, interfere, SPOKEN, textOf, UNFIXED } from './support';

const CHECK = ['check', '.', '--format', 'json'];
const kill = (child) => child.kill('SIGKILL');
const holds = (cache: string, stage: string) => () => filesUnder(cache).some((path) => path.includes(stage));
let cwd, undisturbed;

beforeAll(() => {
  cwd = tempFolder(SPOKEN);
  undisturbed = intona(CHECK, { cwd }).json();
  expect(undisturbed.findings.some(({ suspicion }) => suspicion)).toBe(true);
});

test('killed during a fix, every grid is whole, and the next run finishes the job', async () => {
  const names = Array.from({ length: 250 }, (_, index) => `${1000 + index}.TextGrid`);
  const cwd = tempFolder(Object.fromEntries(names.map((name) => [name, UNFIXED])));
  const fix = ['check', '.', '--no-models', '--fix'];
  const run = await interfere(
    fix,
    { cwd, cache: tempFolder() },
    () => textOf(cwd, names[0]) !== UNFIXED,
    kill,
  );
  expect(run.signal).toBe('SIGKILL');
  for (const name of names) expect([FIXED, UNFIXED]).toContain(textOf(cwd, name));
  expect(intona(fix, { cwd }).stdout).toContain('Checked 250 files: no findings');
});

test('killed while it fills the cache and again while it trains, or given a corrupt cache, it finds the same', async () => {
  const cache = tempFolder();
  for (const stage of ['.cache', 'survey-'])
    expect((await interfere(CHECK, { cwd, cache }, holds(cache, stage), kill)).signal).toBe('SIGKILL');
  expect(intona(CHECK, { cwd, cache }).json()).toEqual(undisturbed);

  filesUnder(cache).forEach((path, index) =>
    index % 2 ? truncateSync(path, index) : writeFileSync(path, 'noise'),
  );
  expect(intona(CHECK, { cwd, cache }).json()).toEqual(undisturbed);
});

test('killed in training, it leaves the old model', async () => {
  const [cache, out] = [tempFolder(), join(tempFolder({ model: 'the old model' }), 'model')];
  const run = await interfere(
    ['train', 'tone', '.', '--out', out],
    { cwd, cache },
    holds(cache, 'survey-'),
    kill,
  );
  expect([run.signal, textOf(out)]).toEqual(['SIGKILL', 'the old model']);
});

test('files that change, move and go during the analysis cost only themselves', async () => {
  const [cwd, cache] = [tempFolder(SPOKEN), tempFolder()];
  const at = (name: string) => join(cwd, 'speaker-a', name);
  const run = await interfere(CHECK, { cwd, cache }, holds(cache, '.cache'), () => {
    rmSync(at('030.TextGrid'));
    rmSync(at('029.wav'));
    renameSync(at('028.TextGrid'), at('renamed.TextGrid'));
    truncateSync(at('027.TextGrid'), 700);
    truncateSync(at('026.wav'), 10);
  });
  expectNoStackTrace(run);
  const { findings, models } = JSON.parse(run.stdout);
  expect(models.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(findings.some(({ suspicion }) => suspicion)).toBe(true);
  expect(existsSync(at('renamed.TextGrid'))).toBe(true);

  // What was learnt from the files as they were changing must not outlive them.
  expect(intona(CHECK, { cwd, cache }).json()).toEqual(intona(CHECK, { cwd }).json());
});
