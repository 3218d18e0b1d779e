import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tally } from '../../server/src/base/collections';
import { mean } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { hitsAmong, plantMovedBoundaries } from '../support/moved-boundaries';
import {
  accuracyOf,
  boundaryErrors,
  gridsIn,
  heldOutWords,
  scoreFlags,
  stripToTranscripts,
  withSilentPhones,
} from '../support/real-alignment';
import { isOn, MISTAKES, placesOf, plantWrongWords } from '../support/wrong-transcripts';
import { INTONA, measure, percent, report, scratch } from './measure';

const cache = scratch();
const flagsOf = (...args: string[]) =>
  JSON.parse(
    measure([...INTONA, 'check', '--format', 'json', ...args], { env: { INTONA_CACHE_DIR: cache } }).stdout,
  ).findings.filter(({ rule }) => rule === 'suspect-alignment');

/** From an empty cache. */
function align(...args: string[]) {
  const out = scratch();
  return { out, ...measure([...INTONA, 'align', ...args, '--out', out]) };
}

function accuracy(folder: string, truth: string, names: string[]) {
  const errors = boundaryErrors(folder, truth, names);
  const { within20, meanMs } = accuracyOf(errors);
  return `${percent(within20)}; ${meanMs.toFixed(1)} ms, on ${errors.length} boundaries`;
}

function firstAlignment(what: string, folder: string, truth: string, names: string[]) {
  const bare = scratch();
  const { out, cpuSec } = align(bare, '--dictionary', stripToTranscripts(folder, bare, names));
  report(`${what}, from transcripts`, `${accuracy(out, truth, names)}; ${cpuSec.toFixed(1)} CPU s`);
}

export function realErrors() {
  for (const [half, what] of [
    [1, 'Held out'],
    [0, 'Chosen on'],
  ] as const) {
    const { folder, names, corrected } = heldOutWords(scratch(), half);
    const errors = boundaryErrors(folder, corrected, names);
    const { gross, ...shares } = scoreFlags(flagsOf(folder, '--suspects', '2000'), errors);
    report(
      `${what}: of ${gross} errors, shown; precision; top k`,
      Object.values(shares).map(percent).join('; '),
    );
    report(`${what}, as MFA left them`, accuracy(folder, corrected, names));
    report(`${what}, after align`, accuracy(align(folder).out, corrected, names));
    firstAlignment(what, folder, corrected, names);
  }
}

export async function silenceInPhones() {
  const folder = corpusPath('mboshi');
  const [names, flags] = [gridsIn(folder), flagsOf(folder)];
  const before = await withSilentPhones(folder, folder, names);
  const flagged = before.filter((name) => flags.some(({ file }) => file.endsWith(name)));
  const after = await withSilentPhones(folder, align(folder).out, names);
  report(
    'Mboshi files with a silent phone; flagged; after align',
    `${before.length}; ${flagged.length}; ${after.length}`,
  );
  const habits = [...tally(flags.map(({ habit }) => habit ?? 'no habit'))].sort((a, b) => b[1] - a[1]);
  report(`Its ${flags.length} flags`, habits.map(([habit, count]) => `${habit} ${count}`).join(', '));
}

export function soundLabels() {
  for (const name of ['mandarin-50', 'english-read']) {
    const [folder, names] = [corpusPath(name), gridsIn(corpusPath(name))];
    report(`${name}, after align`, accuracy(align(folder).out, folder, names));
    firstAlignment(name, folder, folder, names);
  }
}

export function wrongTranscripts() {
  for (const name of ['mboshi', 'english-read', 'mandarin-tones']) {
    const [folder, bare] = [corpusPath(name), scratch()];
    const { dictionary, planted } = plantWrongWords(folder, bare, 21);
    measure([...INTONA, 'align', bare, '--in-place', '--dictionary', dictionary], {
      env: { INTONA_CACHE_DIR: cache },
    });
    const [flags, places] = [flagsOf(bare), placesOf(planted, folder, bare)];
    const found = MISTAKES.map((kind) => {
      const own = places.filter((place) => place.kind === kind);
      return `${own.filter((place) => flags.some((flag) => isOn(flag, place))).length} of ${own.length} ${kind}`;
    });
    const others = flags.filter(({ file }) => !places.some((place) => file.endsWith(place.name)));
    report(
      name,
      `${found.join(', ')}; ${others.length} flags in the ${gridsIn(folder).length - places.length} other files`,
    );
  }
}

export function tenHours() {
  const [folder, once, all] = [corpusPath('english-read'), scratch(), scratch()];
  const dictionary = stripToTranscripts(folder, once, gridsIn(folder));
  for (let copy = 0; copy < 31; copy++) {
    for (const stem of gridsIn(folder).map((name) => name.replace('.TextGrid', ''))) {
      symlinkSync(join(folder, `${stem}.flac`), join(all, `${copy}-${stem}.flac`));
      writeFileSync(join(all, `${copy}-${stem}.lab`), readFileSync(join(once, `${stem}.lab`)));
    }
  }
  const { cpuSec, peakMb } = align(all, '--dictionary', dictionary);
  report('Ten hours from transcripts', `${cpuSec.toFixed(0)} CPU s, ${peakMb.toFixed(0)} MB`);
}

export function movedBoundaries() {
  for (const [what, seeds, options] of [
    ['60 ms', [11, 12, 13], {}],
    ['40 ms', [11], { shiftSec: 0.04 }],
    ['150 ms', [11], { shiftSec: 0.15 }],
    ['60 ms, no audio', [11], { withAudio: false }],
  ] as const) {
    const rows = seeds.map((seed) => {
      const folder = scratch();
      const moves = plantMovedBoundaries(corpusPath('english-read'), folder, { seed, ...options });
      const flags = flagsOf(folder, '--suspects', `${moves.length}`);
      const hits = hitsAmong(flags, moves);
      const errors = hits.map(({ finding, move }) => Math.abs(finding.suggested - move.trueTime));
      const shown = hits.filter(({ finding }) => finding.severity !== 'hint');
      return [
        hits.length / moves.length,
        mean(errors.map((sec) => Number(sec < 0.021))),
        shown.length / moves.length,
      ];
    });
    const figures = rows.map((row) => row.map(percent).join(' ')).join(', ');
    report(`${what}: top k, of those mended to 20 ms, shown by default`, figures);
  }
}

export function untouchedCorpora() {
  const filesOf = (flags) => new Set(flags.map(({ file }) => file)).size;
  for (const name of ['english-read', 'mandarin-50', 'mandarin-tones', 'mandarin-misaligned']) {
    const flags = flagsOf(corpusPath(name));
    const total = readdirSync(corpusPath(name), { recursive: true }).filter((file) =>
      file.endsWith('.TextGrid'),
    ).length;
    report(name, `${flags.length} flags, in ${filesOf(flags)} of ${total} files`);
  }
  const mixed = flagsOf(corpusPath('mandarin-tones'), corpusPath('mandarin-misaligned'));
  const faulty = mixed.filter(({ file }) => file.includes(join('mandarin-misaligned', 'BAC')));
  report(
    'The last two together',
    `${mixed.length} flags; ${faulty.length} in ${filesOf(faulty)} misaligned files`,
  );
}
