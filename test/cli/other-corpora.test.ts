import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeWav } from '../../server/src/signal/wav';
import { rowsFrom } from '../prosody/rows';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

const WORDS = rowsFrom('she had', 0.5);
const aligned = (phones = 'SH IY1 HH AE1', words = WORDS) => grid({ words, phones: rowsFrom(phones, 0.25) });
const hum = (sec = 1, hz = 120) =>
  encodeWav(
    Float32Array.from({ length: 16000 * sec }, (_, at) => 0.3 * Math.sin((2 * Math.PI * hz * at) / 16000)),
    16000,
  );
const many = (count, name, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), content(at)]));
const findings = (cwd, ...flags) =>
  intona(['check', '.', '--format', 'json', ...flags], { cwd })
    .json()
    .findings.map(({ file, rule, severity }) => `${file} ${rule} ${severity}`);

test('a recording without a grid is named, and its copies and other formats are not', () => {
  const cwd = tempFolder({
    'ann/1.TextGrid': aligned(),
    ...{ 'ann/1.wav': hum(), 'ann/1.m4a': '', 'ann/wav16k/1.wav': '', 'ann/2.wav': '', 'bob/1.wav': '' },
  });
  expect(findings(cwd).filter((line) => line.includes('missing'))).toEqual([
    `${join('ann', '2.wav')} missing-grid warning`,
    `${join('bob', '1.wav')} missing-grid warning`,
  ]);
});

test("another session's recording of the same name is no copy", () => {
  const cwd = tempFolder({
    'ann/pre/1.TextGrid': aligned(),
    'ann/pre/1.wav': hum(),
    'ann/post/1.wav': hum(),
  });
  expect(findings(cwd).filter((line) => line.includes('missing'))).toEqual([
    `${join('ann', 'post', '1.wav')} missing-grid warning`,
  ]);
});

test("durations are not padded to the length of another speaker's recording", () => {
  const cwd = tempFolder({ 'ann/1.TextGrid': aligned(), 'bob/1.wav': hum(2) });
  const { stdout, stderr } = intona(
    ['export', '.', '--table', 'durations', '--hop', '160', '--rate', '16000'],
    { cwd },
  );
  expect(stdout).not.toContain('1.wav');
  expect(stderr).toMatch(/1\.wav cannot be used: it lasts .*another grid's/);
});

test('where most recordings have no grid, check counts them and the report lists them', () => {
  const cwd = tempFolder({
    'a.TextGrid': aligned(),
    'a.wav': hum(),
    ...many(
      25,
      (at) => `b${at}.wav`,
      () => '',
    ),
  });
  expect(findings(cwd).filter((line) => line.includes('missing'))).toEqual(['b0.wav missing-grid info']);
  expect(intona(['report', '.'], { cwd }).stdout.match(/missing-grid/g)).toHaveLength(25);
});

test('a recording whose name has an affix is used only if it is as long as the grid', () => {
  const cwd = tempFolder({
    'a-checked.TextGrid': aligned(),
    'a.wav': hum(1),
    'b-checked.TextGrid': aligned(),
    'b.wav': hum(2),
  });
  const { stdout, stderr } = intona(['export', '.', '--tier', 'words'], { cwd });
  const [head, ...rows] = stdout
    .trim()
    .split('\n')
    .map((row) => row.split(','));
  expect(rows.map((row) => Math.round(Number(row[head.indexOf('f0_mean_hz')])))).toEqual([120, 120, 0, 0]);
  expect(stderr).toMatch(/b\.wav cannot be used: it lasts .*another grid's/);
});

test("the first of two microphones serves one speaker's grid, and not a dialogue's", () => {
  const cwd = tempFolder({
    'alone.TextGrid': aligned(),
    'dialogue.TextGrid': grid({ 'Ann - words': WORDS, 'Bob - words': WORDS }),
    ...Object.fromEntries(
      ['alone', 'dialogue'].flatMap((name) => [1, 2].map((mic) => [`${name}_mic${mic}.wav`, hum()])),
    ),
  });
  const { findings } = intona(['check', '.', '--format', 'json'], { cwd }).json();
  expect(findings.filter(({ message }) => /microphone/.test(message))).toMatchObject([
    { file: 'dialogue.TextGrid', message: expect.stringMatching(/dialogue_mic1\.wav cannot be used/) },
  ]);
});

test('the voices tell which folders are the speakers, and info says so', () => {
  const files = ['foo', 'bar'].flatMap((task) =>
    [
      ['ann', 220],
      ['bob', 110],
    ].flatMap(([name, hz]) =>
      [1, 2, 3].flatMap((at) => [
        [`${task}/${name}/${at}.TextGrid`, aligned()],
        [`${task}/${name}/${at}.wav`, hum(1, hz + 2 * at)],
      ]),
    ),
  );
  expect(intona(['info', '.'], { cwd: tempFolder(Object.fromEntries(files)) }).stdout).toMatch(
    /^speakers: 2 speakers: ann, bob .*semitones\) \[speakers\]/,
  );
});

test('a label that the corpus uses regularly is its convention, unless the legal labels are listed', () => {
  const files = {
    ...many(
      12,
      (at) => `${at}.TextGrid`,
      () => aligned('SH IY1 HHX AE1'),
    ),
    'typo.TextGrid': aligned('SH IY1 HH AEE1'),
  };
  const cwd = tempFolder(files);
  expect(findings(cwd, '--no-models')).toEqual(['typo.TextGrid arpabet-unknown-phone warning']);
  const fixed = intona(['check', '.', '--no-models', '--fix', '--unsafe-fixes'], { cwd });
  expect(fixed.stderr).toContain('Fixed 1 file');
  expect(fixed.stdout).toContain('labels of phones: also "HHX"');
  const strict = { labels: { allowed: { phones: ['SH', 'IY1', 'HH', 'AE1'] } } };
  expect(
    findings(tempFolder({ ...files, 'intona.json': JSON.stringify(strict) }), '--no-models'),
  ).toHaveLength(13);
});

test('one fault in 100 files is one line of the summary', () => {
  const cwd = tempFolder(
    many(
      100,
      (at) => `${at}.TextGrid`,
      (at) => aligned(undefined, [`0 0.5 "she${at} "`, WORDS[1]]),
    ),
  );
  const lines = (...flags) =>
    intona(['check', '.', '--no-models', ...flags], { cwd }).stdout.match(/.*\[stray-whitespace\]/g);
  expect(lines()).toHaveLength(4);
  expect(lines()[3]).toMatch(/^100 times in 100 files/);
  expect(lines('--all')).toHaveLength(100);
});

test('spellings of a pause agree, and marks on a tier of categories do not', () => {
  const side = (pauses, mark) =>
    grid({ phones: [...pauses, '0.5 0.75 "SH"', '0.75 1 "IY1"'], kind: [`0 1 "${mark}"`] });
  const cwd = tempFolder({
    'a.TextGrid': side(['0 0.2 "sil"', '0.2 0.5 "sp"'], '#'),
    'b.TextGrid': side(['0 0.5 ""'], ''),
  });
  const { disagreements } = intona(['agree', 'a.TextGrid', 'b.TextGrid', '--format', 'json'], { cwd }).json();
  expect(disagreements.map(({ tier }) => tier)).toEqual(['kind']);
});
