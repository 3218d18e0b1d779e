import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { tempFolder } from './temp';

export const CLI = resolve('dist/cli.js');

/** Runs the built command, with an empty cache unless one is given. */
export function intona(args: string[], { cwd = '.', cache = tempFolder(), input = '', env = {} } = {}) {
  const run = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    input,
    env: { ...process.env, INTONA_CACHE_DIR: cache, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  return { status: run.status, stdout: run.stdout, stderr: run.stderr, json: () => JSON.parse(run.stdout) };
}
