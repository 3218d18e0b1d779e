import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { CLI } from '../support/cli';
import { tier } from '../support/grids';
import { filesOf } from '../support/temp';

/** A grid with one safe fix, and the same grid after it. */
export const UNFIXED = tier('0 1 "a"', '1 2 "b"').replace('size = 2', 'size = 1');
export const FIXED = tier('0 1 "a"', '1 2 "b"');

/** Just enough speech for the models to flag its planted errors. */
export const SPOKEN = filesOf(synthesiseCorpus({ files: 30, speakers: 1, plantEvery: 6 }));

export const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

export const textOf = (...parts: string[]) => readFileSync(join(...parts), 'utf8');

/** Starts the command, calls `act` as soon as `isReady`, and gives what the command did. */
export async function interfere(
  args: string[],
  { cwd, cache },
  isReady: () => boolean,
  act: (child) => void,
) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, INTONA_CACHE_DIR: cache },
  });
  const run = { stdout: '', stderr: '', status: undefined, signal: undefined };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
  const ended = new Promise((resolve) =>
    child.on('close', (status, signal) => resolve(Object.assign(run, { status, signal }))),
  );
  while (!isReady() && child.exitCode === null) await sleep(1);
  act(child);
  await ended;
  return run;
}

export function expectNoStackTrace({ stdout, stderr }) {
  expect(stdout + stderr).not.toMatch(/^\s+at |unexpected failure|analysis-failed/m);
}
