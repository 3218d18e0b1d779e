import { execFileSync } from 'node:child_process';
import { linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lazy } from '../../server/src/base/collections';
import { mean } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { CONDITION_NAMES, degrade } from '../support/field-conditions';
import { readF0Table, referenceRecordings, scorePitch, unseenRecordings } from '../support/pitch-reference';
import { costOf, INTONA, kaldi, measure, PRAAT, report, scratch } from './measure';

const RATE = 20_000;
const stemOf = (path: string) => basename(path, '.flac');
const recordings = () => [...referenceRecordings().values()].flat();

/** The reference recordings as WAV: 467 seconds. */
const wavFolder = lazy(() => {
  const folder = scratch();
  for (const { path } of recordings()) measure(['sox', path, join(folder, `${stemOf(path)}.wav`)]);
  return folder;
});

function kaldiPitch(folder: string, output: string) {
  const list = join(scratch(), 'wav.scp');
  const rows = readdirSync(folder).map((name) => `${basename(name, '.wav')} ${join(folder, name)}\n`);
  writeFileSync(list, rows.join(''));
  return measure([kaldi('compute-kaldi-pitch-feats'), `--sample-frequency=${RATE}`, `scp:${list}`, output]);
}

function track(folder: string, ...options: string[]) {
  const out = scratch();
  return { out, ...measure([...INTONA, 'pitch', folder, '--out', out, ...options]) };
}

function trackWithPraat(method: 'ac' | 'cc', folder = wavFolder(), chosen = recordings()) {
  const [out, script] = [scratch(), join(scratch(), 'track.praat')];
  const steps = chosen.map(
    ({ path }) => `Read from file: "${join(folder, `${stemOf(path)}.wav`)}"
To Pitch (${method}): 0, 75, 15, "no", 0.03, 0.45, 0.01, 0.35, 0.14, 600
frames = Get number of frames
text$ = "time_s" + tab$ + "hz"
for frame to frames
  time = Get time from frame number: frame
  hz = Get value in frame: frame, "Hertz"
  text$ += newline$ + string$(time) + tab$ + string$(if hz = undefined then 0 else hz fi)
endfor
writeFileLine: "${join(out, `${stemOf(path)}.f0.tsv`)}", text$`,
  );
  writeFileSync(script, steps.join('\n'));
  measure([PRAAT, '--run', script]);
  return out;
}

export function accuracy() {
  const trackers = {
    Intona: () => track(wavFolder()).out,
    'Intona as Kaldi, threshold 0.85': () => track(wavFolder(), '--voicing-threshold', '0.85').out,
    'Praat ac': () => trackWithPraat('ac'),
    'Praat cc': () => trackWithPraat('cc'),
  };
  for (const [name, run] of Object.entries(trackers)) {
    const out = run();
    const all = scorePitch(recordings(), out);
    const bySpeaker = [...referenceRecordings()].map(
      ([speaker, own]) => `${speaker} ${scorePitch(own, out).frame.toFixed(2)}`,
    );
    report(
      `${name}: frame, voicing and gross error, %`,
      [all.frame, all.voicing, all.gross].map((share) => share.toFixed(2)).join('  '),
    );
    report('  frame error by speaker', bySpeaker.join(', '));
  }
}

export function inTheField() {
  const unseen = unseenRecordings();
  for (const condition of CONDITION_NAMES) {
    const folder = degrade(unseen, condition, scratch());
    const errors = [track(folder).out, trackWithPraat('cc', folder, unseen)].map((out) =>
      scorePitch(unseen, out).frame.toFixed(1),
    );
    report(`${condition}: frame error of Intona and Praat cc, %`, errors.join(', '));
  }
}

export function agreementWithKaldi() {
  const archive = join(scratch(), 'pitch.txt');
  kaldiPitch(wavFolder(), `ark,t:${archive}`);
  const { out } = track(wavFolder(), '--voicing-threshold', '0');
  const ratios = [...readFileSync(archive, 'utf8').matchAll(/(\S+) +\[([^\]]*)\]/g)].flatMap(
    ([, stem, text]) => {
      const ours = readF0Table(join(out, `${stem}.f0.tsv`));
      const rows = text
        .trim()
        .split('\n')
        .map((row) => row.trim().split(' ').map(Number));
      return rows.flatMap(([correlation, hz], frame) =>
        correlation > 0.7 && ours[frame] ? ours[frame].hz / hz : [],
      );
    },
  );
  const within = (share: number) =>
    `${(100 * mean(ratios.map((ratio) => Number(Math.abs(ratio - 1) < share)))).toFixed(1)}%`;
  report(
    `Of ${ratios.length} frames with a correlation above 0.7: the same lag; within 1%`,
    `${within(0.001)}; ${within(0.01)}`,
  );
}

/** A folder with so many links to each file of another. */
function repeated(folder: string, times: number) {
  const copy = scratch();
  for (const name of readdirSync(folder))
    for (let turn = 0; turn < times; turn++) linkSync(join(folder, name), join(copy, `${turn}-${name}`));
  return copy;
}

function joined(...effects: string[]) {
  const folder = scratch();
  const parts = readdirSync(wavFolder()).map((name) => join(wavFolder(), name));
  execFileSync('sox', [...parts, join(folder, 'all.wav'), ...effects]);
  return folder;
}

export function twoHours() {
  for (const [what, folder] of [
    ['1,664 sentences', repeated(wavFolder(), 16)],
    ['16 recordings', repeated(joined(), 16)],
  ]) {
    const [ours, theirs] = [track(folder), kaldiPitch(folder, 'ark:/dev/null')];
    const figures = `${ours.cpuSec.toFixed(1)} s, ${theirs.cpuSec.toFixed(1)} s, ${(theirs.cpuSec / ours.cpuSec).toFixed(1)}x`;
    report(
      `${what}: CPU of Intona and Kaldi`,
      `${figures} (wall ${ours.wallSec.toFixed(1)} s, ${theirs.wallSec.toFixed(1)} s)`,
    );
  }
}

export function oneSentence() {
  const { wallSec, cpuSec } = track(corpusPath('pitch', 'fda', 'rl001.flac'));
  report('One FLAC sentence: wall, CPU', `${wallSec.toFixed(2)} s, ${cpuSec.toFixed(2)} s`);
}

export function threeHourRecording() {
  report('One WAV file of 3.1 hours', costOf(track(joined('repeat', '23'))));
}
