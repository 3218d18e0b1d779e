import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mean, quantile } from '../../server/src/base/numbers';
import { recordsOf } from '../service/search/support';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { tempFolder } from '../support/temp';

/** For each row of rows.txt: the mean intensity, the mean F0 in semitones, and the times of the peak and the valley. */
const MEASURE = `rows = Read Table from tab-separated file: "rows.txt"
last$ = ""
for row to object [rows].nrow
  file$ = object$ [rows, row, "file"]
  if file$ <> last$
    sound = Read from file: file$
    pitch = To Pitch: 0.01, 100, 500
    selectObject: sound
    intensity = To Intensity: 100, 0, "yes"
    last$ = file$
  endif
  start = object [rows, row, "start"]
  end = object [rows, row, "end"]
  selectObject: intensity
  db = Get mean: start, end, "energy"
  selectObject: pitch
  st = Get mean: start, end, "semitones re 100 Hz"
  peak = Get time of maximum: start, end, "Hertz", "none"
  valley = Get time of minimum: start, end, "Hertz", "none"
  appendInfoLine: db, " ", st, " ", peak, " ", valley
endfor`;

test("the prosodic measures of mandarin-50's syllables agree with Praat's", () => {
  const [source, cwd] = [corpusPath('mandarin-50'), tempFolder({ 'measure.praat': MEASURE })];
  for (const name of readdirSync(source)) copyFileSync(join(source, name), join(cwd, name));
  const rows = recordsOf(
    intona(['export', '.', '--query', 'tier:Word is:speech', '--prosody'], { cwd }).stdout,
  );
  const lines = rows.map(
    ({ file, start, end }) => `${file.replace('.TextGrid', '.wav')}\t${start}\t${end}\n`,
  );
  writeFileSync(join(cwd, 'rows.txt'), `file\tstart\tend\n${lines.join('')}`);
  const praat = execFileSync(process.env.PRAAT ?? 'praat', ['--run', 'measure.praat'], {
    cwd,
    encoding: 'utf8',
  })
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));

  const errors = (column: string, at: number, shift = 0) =>
    rows
      .map((row, index) => Math.abs(parseFloat(row[column]) + shift - praat[index][at]))
      .filter(Number.isFinite);
  const speakerSt = mean(praat.map(([, st]) => st).filter(Number.isFinite));
  const found = {
    intensityDb: errors('intensity_mean_db', 0),
    aboveSpeakerSt: errors('f0_mean_above_speaker_st', 1, speakerSt),
    peakSec: errors('f0_max_time', 2),
    valleySec: errors('f0_min_time', 3),
  };
  expect(rows.length).toBe(527);
  expect(quantile(found.intensityDb, 0.9)).toBeLessThan(0.3);
  expect(quantile(found.aboveSpeakerSt, 0.5)).toBeLessThan(0.3);
  for (const times of [found.peakSec, found.valleySec]) expect(quantile(times, 0.5)).toBeLessThan(0.015);

  // The syllable of a peak is the row's own, which may also hold the pause after it.
  const timed = rows.filter(({ peak_syllable_delay }) => peak_syllable_delay !== '');
  expect(timed.length).toBeGreaterThan(510);
  for (const { start, f0_max_time, peak_syllable_delay, peak_vowel_delay } of timed) {
    expect(+peak_syllable_delay).toBeCloseTo(f0_max_time - start, 2);
    expect(+peak_vowel_delay).toBeLessThanOrEqual(+peak_syllable_delay);
  }
});
