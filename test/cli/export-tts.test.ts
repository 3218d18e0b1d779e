import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allRuleInfo } from '../../server/src/rules';
import { frameCount, framesOf } from '../../server/src/service/export/frames';
import { HARMFUL_NOTES, HARMLESS_WARNINGS, harmsTraining } from '../../server/src/service/export/harm';
import { encodeWav } from '../../server/src/signal/wav';
import { recordsOf } from '../service/search/support';
import { tone } from '../signal/support';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

const SOUND = encodeWav(
  tone(() => 150, 1),
  16000,
);
const PHONES = grid({ phones: ['0 0.2 ""', '0.2 0.5 "m"', '0.5 0.501 "t"', '0.501 0.9 "a"'] });

test('durations sum to the length, and no interval is left without a frame', () => {
  const times = fc.array(fc.double({ min: 0, max: 3.05, noNaN: true }), { minLength: 1, maxLength: 30 });
  const framings = fc.constantFrom(
    { framing: 'centred' },
    { framing: 'padded' },
    { framing: 'snipped', window: 1024 },
  );
  fc.assert(
    fc.property(times, framings, fc.constantFrom(160, 256, 300), (starts, framing, hop) => {
      const frames = { ...framing, hop, rate: 22050 };
      const durations = framesOf(
        starts.toSorted((a, b) => a - b),
        frameCount(3, frames),
        frames,
      );
      expect(durations.reduce((a, b) => a + b)).toBe(frameCount(3, frames));
      expect(Math.min(...durations)).toBeGreaterThan(0);
    }),
    { seed: 1 },
  );
});

test.each([
  [['--rate', '22050', '--hop', '256'], 87, [18, 26, 1, 33, 9]],
  [['--rate', '22050', '--hop', '256', '--framing', 'padded'], 86, [17, 26, 1, 34, 8]],
  [['--rate', '16000', '--hop', '160', '--framing', 'snipped', '--window', '400'], 98, [19, 30, 1, 39, 9]],
])('durations with %s keep the pauses, also one that the grid leaves out', (options, frames, durations) => {
  const cwd = tempFolder({
    'a.wav': SOUND,
    'a.TextGrid': PHONES,
    'b.wav': SOUND,
    'b.TextGrid': PHONES.replaceAll('0.9', '2'),
  });
  const { stdout, stderr, status } = intona(['export', '.', '--table', 'durations', ...options], { cwd });
  const rows = recordsOf(stdout).map((row) => [
    row.audio,
    +row.frames,
    row.phones,
    JSON.parse(row.durations),
  ]);
  expect(rows).toEqual([['a.wav', frames, 'sil m t a sil', durations]]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/b.TextGrid.*after the recording has ended/)]);
});

test('a recording is left out for what it lacks of the annotated time, not for its header', () => {
  const whole = grid({ words: ['0 1 "a"'] });
  const cwd = tempFolder({
    'header.wav': SOUND.subarray(0, -640),
    'cut.wav': SOUND.subarray(0, 16000),
    'spaced.wav': SOUND,
    'header.TextGrid': whole,
    'cut.TextGrid': whole,
    'spaced.TextGrid': whole.replace('"a"', '"a "'),
  });
  const listed = (...options) => {
    intona(['report', '.', '--exclude', 'out.csv', ...options], { cwd });
    return recordsOf(readFileSync(join(cwd, 'out.csv'), 'utf8').slice(1));
  };
  expect(listed()).toEqual([
    { file: 'cut.TextGrid', rule: 'unusable-audio', reason: expect.stringContaining('truncated') },
  ]);
  expect(listed('--exclude-from', 'warning').map(({ file }) => file.split('.')[0])).toEqual([
    'cut',
    'header',
    'spaced',
  ]);
});

test('a sure flag harms training, and a doubtful one does not', () => {
  const flags = [
    { suspicion: 0.99 },
    { suspicion: 0.6 },
    { suspicion: 0.99, abstains: true },
    { suspicion: 0.99, rule: 'suspect-break' },
  ];
  const harms = flags.map((flag) => harmsTraining({ rule: 'suspect-alignment', severity: 'info', ...flag }));
  expect(harms).toEqual([true, false, false, false]);
  for (const name of [...HARMLESS_WARNINGS, ...HARMFUL_NOTES])
    expect(
      allRuleInfo.some(({ id }) => id.startsWith(name)),
      name,
    ).toBe(true);
});

test("speech rate counts a speaker's own pauses, and not the other's turn", () => {
  const talk = grid({
    'Ann - syllables': [
      '0 0.5 "a"',
      '0.5 0.6 ""',
      '0.6 1 "b"',
      '1 1.5 ""',
      '1.5 2 "c"',
      '2 4 ""',
      '4 4.5 "d"',
    ],
    'Bo - syllables': ['0 2.5 ""', '2.5 3.5 "e"', '3.5 4.5 ""'],
  });
  const cwd = tempFolder({ 'a.TextGrid': talk, 'b.TextGrid': talk });
  const rowsOf = (table) => recordsOf(intona(['export', '.', '--table', table], { cwd }).stdout);
  const ann = { speaker: 'Ann', mean_pause: '0.5', speech_rate: '1.6', articulation_rate: '2' };
  expect(rowsOf('files')[0]).toMatchObject({ ...ann, syllables: '4', pauses: '1', speaking_time: '2' });
  expect(rowsOf('speakers')).toMatchObject([
    { ...ann, files: '2', syllables: '8', pauses: '2' },
    { speaker: 'Bo', pauses: '0', mean_pause: '', speech_rate: '1' },
  ]);
});
