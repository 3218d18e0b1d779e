import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeF0Table } from '../../server/src/service/pitch/table';
import { frameTime } from '../../server/src/signal/acoustics';
import { encodeWav } from '../../server/src/signal/wav';
import { readPitchFile } from '../../server/src/textgrid/pitch-file';
import { fixture, tone } from '../signal/support';
import { CLI, intona } from '../support/cli';
import { tier } from '../support/grids';
import { readF0Table } from '../support/pitch-reference';
import { tempFolder } from '../support/temp';

const wav = (hz: number) =>
  encodeWav(
    tone((sec) => (sec < 0.5 ? hz : 0), 1),
    16_000,
  );
const hzIn = (cwd: string, name: string, frame = 25) =>
  Math.round(readF0Table(join(cwd, 'f0', `${name}.f0.tsv`))[frame].hz);
const FAULTY = {
  'cut.wav': wav(150).subarray(0, 12_044),
  'empty.wav': '',
  'text.flac': 'hello',
  'good.wav': wav(150),
};

test('a table spells its numbers as toFixed would', () => {
  const value = fc.option(
    fc.integer({ min: 3000, max: 100_000 }).map((n) => n / 100),
    { nil: NaN },
  );
  fc.assert(
    fc.property(fc.array(value, { maxLength: 150, size: 'max' }), (hz) => {
      const rows = hz.map((own, frame) => `${frameTime(frame).toFixed(4)}\t${own ? own.toFixed(2) : 0}\n`);
      expect(Buffer.from(encodeF0Table(Float32Array.from(hz))).toString()).toBe(
        `time_s\thz\n${rows.join('')}`,
      );
    }),
  );
});

test('every recording gets a table, and those of one name do not replace each other', () => {
  const cwd = tempFolder({ 'in/ann/1.wav': wav(200), 'in/bo/1.wav': wav(100), 'in/语 音.WAV': wav(150) });
  const run = intona(['pitch', 'in', '--out', 'f0'], { cwd });
  expect(run.status).toBe(0);
  expect(['ann/1', 'bo/1', '语 音'].map((name) => hzIn(cwd, name))).toEqual([200, 100, 150]);
  expect(hzIn(cwd, '语 音', 75)).toBe(0);
  expect(run.stderr).toContain('shares its name');
});

test('--mirror keeps recordings of one name apart across runs', () => {
  const cwd = tempFolder({ 'in/ann/1.wav': wav(200), 'in/bo/1.wav': wav(100) });
  const run = (path: string, root: string) =>
    intona(['pitch', path, '--mirror', root, '--out', 'f0'], { cwd });
  expect([run('in/ann', 'in').stderr, run('in/bo/1.wav', 'in').stderr]).toEqual(['', '']);
  expect([hzIn(cwd, 'ann/1'), hzIn(cwd, 'bo/1')]).toEqual([200, 100]);
  expect(run('in/bo', 'in/ann')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not inside'),
  });
});

test('so do jobs that know nothing of each other, each time that they run', async () => {
  const cwd = tempFolder({ 'ann/1.wav': wav(200), 'bo/1.wav': wav(100) });
  const options = { cwd, env: { ...process.env, INTONA_CACHE_DIR: tempFolder() } };
  const job = async (path: string) => {
    const args = [CLI, 'pitch', path, '--out', 'f0', '--format', 'json'];
    return JSON.parse((await promisify(execFile)(process.execPath, args, options)).stdout)[0].out;
  };
  const outs = await Promise.all(['ann', 'bo'].map(job));
  expect(outs.map((out) => Math.round(readF0Table(join(cwd, out))[25].hz))).toEqual([200, 100]);
  expect([await job('bo'), await job('ann')]).toEqual(outs.toReversed());
});

test('a table can mark doubtful frames', () =>
  expect(Buffer.from(encodeF0Table(Float32Array.of(80, NaN), Uint8Array.of(1, 0))).toString()).toBe(
    'time_s\thz\tdoubtful\n0.0125\t80.00\t1\n0.0225\t0\t0\n',
  ));

test('a channel can be chosen', () => {
  const cwd = tempFolder({ 'x.mp3': fixture('stereo.mp3') });
  intona(['pitch', 'x.mp3', '--channel', '2', '--out', 'f0'], { cwd });
  expect([hzIn(cwd, 'x', 50), hzIn(cwd, 'x', 150)]).toEqual([0, 250]);
});

test('faulty recordings are named, and the others are tracked', () => {
  const cwd = tempFolder(FAULTY);
  const run = intona(['pitch', '.', '--out', 'f0'], { cwd });
  expect(run.status).toBe(2);
  expect(run.stderr).toMatch(
    /cut.wav was tracked in part: .*0.38 s of the 1.00 s.*\nempty.wav .*empty.*\ntext.flac .*is not WAV/,
  );
  expect(readdirSync(join(cwd, 'f0'))).toEqual(['cut.f0.tsv', 'good.f0.tsv']);
});

test('check reports the same faults as findings', () => {
  const grids = Object.keys(FAULTY).map((name) => [name.replace(/\..*/, '.TextGrid'), tier('0 1 "a"')]);
  const { findings } = intona(['check', '.', '--format', 'json'], {
    cwd: tempFolder({ ...FAULTY, ...Object.fromEntries(grids) }),
  }).json();
  const named = findings.filter(({ rule }) => rule === 'unusable-audio').map(({ file }) => file);
  expect(named).toEqual(['cut.TextGrid', 'empty.TextGrid', 'text.TextGrid']);
});

test('a PitchTier holds the voiced frames, and one that may be corrected is never replaced', () => {
  const cwd = tempFolder({ 'x.wav': wav(200) });
  const run = () => intona(['pitch', 'x.wav', '--to', 'pitchtier', '--out', '.'], { cwd });
  expect([run().status, run().status]).toEqual([0, 0]);
  const path = join(cwd, 'x.PitchTier');
  const { times, hz } = readPitchFile(readFileSync(path));
  expect(hz[20]).toBeCloseTo(200, 0);
  expect(times[times.length - 1]).toBeCloseTo(0.5, 1);
  writeFileSync(path, 'corrected');
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('may hold corrections') });
  expect(readFileSync(path, 'utf8')).toBe('corrected');
});

test('processes with overlapping file lists share one cache and one folder', async () => {
  const names = [0, 1, 2, 3, 4, 5].map((index) => `${100 + 20 * index}`);
  const lists = [0, 1, 2].map((job) => [
    `${job}.txt`,
    names
      .slice(job, job + 4)
      .map((name) => `${name}.wav\r\n`)
      .join(''),
  ]);
  const cwd = tempFolder(
    Object.fromEntries([...names.map((name) => [`${name}.wav`, wav(Number(name))]), ...lists]),
  );
  const cache = tempFolder();
  const options = { cwd, env: { ...process.env, INTONA_CACHE_DIR: cache } };
  await Promise.all(
    lists.map(([list]) =>
      promisify(execFile)(process.execPath, [CLI, 'pitch', '--files-from', list, '--out', 'f0'], options),
    ),
  );
  expect(names.map((name) => `${hzIn(cwd, name)}`)).toEqual(names);
  expect(readdirSync(join(cwd, 'f0'))).toHaveLength(6);
  expect(readdirSync(cache, { recursive: true }).filter((name) => name.includes('acoustics'))).toHaveLength(
    6,
  );
});
