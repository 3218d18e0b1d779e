import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const INTONA = [process.execPath, resolve('dist/cli.js')];

/** Peers come from PATH, unless these name them. */
export const PRAAT = process.env.PRAAT ?? 'praat';
export const PYTHON = process.env.INTONA_PYTHON ?? 'python3';
export const kaldi = (tool: string) =>
  process.env.INTONA_KALDI ? join(process.env.INTONA_KALDI, tool) : tool;

const scratchRoot = mkdtempSync(join(tmpdir(), 'intona-bench-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new empty folder, removed when the run ends. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'run-'));

export class Unavailable extends Error {}

/** Runs a whole process under GNU time, with a cold cache unless `env` names one. Gives its fastest run. */
export function measure(command: string[], { runs = 1, env = {}, cwd = '.' } = {}) {
  const results = Array.from({ length: runs }, () => {
    const usage = join(scratch(), 'usage');
    const began = performance.now();
    const run = spawnSync('/usr/bin/time', ['-o', usage, '-f', '%U %S %M', ...command], {
      cwd,
      env: { ...process.env, INTONA_CACHE_DIR: scratch(), ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    });
    const wallSec = (performance.now() - began) / 1000;
    if (run.error) throw new Unavailable('GNU time is not installed');
    if (run.status === 127 || run.stderr.includes('ModuleNotFoundError')) {
      throw new Unavailable(`${command[0]} or a module of it is not installed`);
    }
    // Our own status 1 means findings or differences, but Node's means a crash.
    const hasCrashed = /^Node\.js v\d/m.test(run.stderr);
    if (hasCrashed || run.status > (command[1] === INTONA[1] ? 1 : 0))
      throw new Error(`${command.join(' ')}\n${run.stderr}`);
    const [user, system, peakKb] = readFileSync(usage, 'utf8')
      .trim()
      .split('\n')
      .at(-1)
      .split(' ')
      .map(Number);
    return { wallSec, cpuSec: user + system, peakMb: peakKb / 1024, stdout: run.stdout, stderr: run.stderr };
  });
  return results.reduce((best, result) => (result.wallSec < best.wallSec ? result : best));
}

/** One line of the benchmark's output. */
export function report(what: string, figure: string) {
  console.log(`  ${what.padEnd(68)} ${figure}`);
}

/** What a run of `measure` used. */
export function costOf({ wallSec, cpuSec, peakMb }) {
  return `${wallSec.toFixed(2)} s, ${cpuSec.toFixed(2)} s of CPU, ${peakMb.toFixed(0)} MB`;
}

/** Runs an action in this process. */
export function withCpuSec<T>(action: () => T): [result: T, cpuSec: number] {
  const before = process.cpuUsage();
  const result = action();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
