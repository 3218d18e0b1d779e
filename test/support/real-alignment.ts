// Measures boundaries against those that people placed, and takes corpora back to their transcripts.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { mean } from '../../server/src/base/numbers';
import { isCommonPause } from '../../server/src/prosody/labels';
import { frameAt } from '../../server/src/signal/acoustics';
import { readGridFile } from '../../server/src/textgrid/file';
import { analyse } from '../signal/support';
import { corpusPath } from './corpora';

export const gridsIn = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((name) => name.endsWith('.TextGrid')).sort();

/** The intervals of a tier that are no pauses. */
export function spokenIn(path: string, name: RegExp) {
  const { starts, ends, labels } = readGridFile(readFileSync(path)).grid.tiers.find((tier) =>
    name.test(tier.name),
  );
  return labels.flatMap((label, at) =>
    isCommonPause(label) ? [] : { start: starts[at], end: ends[at], label },
  );
}

const PHONES = /^phon/i;

/** Copies every other language of `aligner-errors`. The settings were chosen on the rest, which `half` 0 gives. */
export function heldOutWords(folder: string, half = 1) {
  const [from, corrected] = ['aligned', 'corrected'].map((name) => join(corpusPath('aligner-errors'), name));
  const languages = readdirSync(from).sort();
  const names = gridsIn(from).filter((name) => languages.indexOf(dirname(name)) % 2 === half);
  for (const name of names) {
    linkRecording(from, folder, name);
    copyFileSync(join(from, name), join(folder, name));
  }
  return { folder, names, corrected };
}

/** The start of the first phone and the end of each, with how far each is from the same boundary in `truth`. */
export function boundaryErrors(folder: string, truth: string, names: string[]) {
  return names.flatMap((name) => {
    const [own, right] = [folder, truth].map((root) => {
      const phones = spokenIn(join(root, name), PHONES);
      return [phones[0]?.start, ...phones.map(({ end }) => end)];
    });
    // The phoneticians added or removed a phone in a few words.
    if (own.length !== right.length) return [];
    return own.map((time, at) => ({ name, time, error: Math.abs(time - right[at]) }));
  });
}

export function accuracyOf(errors: { error: number }[]) {
  return {
    within20: mean(errors.map(({ error }) => Number(error <= 0.0201))),
    meanMs: 1000 * mean(errors.map(({ error }) => error)),
  };
}

/** How flags fare against the errors over 50 ms. A flag on anything but a measured boundary counts as false. */
export function scoreFlags(flags, errors: ReturnType<typeof boundaryErrors>) {
  const byPlace = new Map(errors.map(({ name, time, error }) => [`${name} ${time}`, error]));
  const errorOf = ({ file, start, end }) =>
    (start === end && byPlace.get(`${file.split(sep).slice(-2).join(sep)} ${start}`)) || 0;
  const gross = errors.filter(({ error }) => error > 0.0501).length;
  const found = (some) => some.filter((flag) => errorOf(flag) > 0.0501).length / gross;
  const shown = flags.filter(({ severity }) => severity !== 'hint');
  return {
    gross,
    recall: found(shown),
    precision: mean(shown.map((flag) => Number(errorOf(flag) > 0.02))),
    topK: found(flags.toSorted((a, b) => b.suspicion - a.suspicion).slice(0, gross)),
  };
}

function linkRecording(from: string, to: string, name: string) {
  const audio = ['.flac', '.wav']
    .map((to) => name.replace('.TextGrid', to))
    .find((own) => existsSync(join(from, own)));
  mkdirSync(dirname(join(to, name)), { recursive: true });
  symlinkSync(join(from, audio), join(to, audio));
}

/** Leaves only recordings, `.lab` files and a dictionary, whose path it gives. `alter` may change a file's words. */
export function stripToTranscripts(
  from: string,
  to: string,
  names: string[],
  alter: (words: string[], name: string) => string[] = (words) => words,
) {
  const entries = new Set<string>();
  for (const name of names) {
    const phones = spokenIn(join(from, name), PHONES);
    const words = spokenIn(join(from, name), /^word/i).map(({ start, end, label }) => {
      const own = phones.filter(
        (phone) => phone.start + phone.end > 2 * start && phone.start + phone.end < 2 * end,
      );
      // Each pronunciation gets a word of its own, so that the phones can be compared one by one.
      const word = [label.replace(/\s/g, ''), ...own.map((phone) => phone.label)].join('_');
      if (own.length > 0) entries.add(`${word}\t${own.map((phone) => phone.label).join(' ')}`);
      return own.length > 0 ? word : '';
    });
    linkRecording(from, to, name);
    writeFileSync(join(to, name.replace('.TextGrid', '.lab')), alter(words.filter(Boolean), name).join(' '));
  }
  writeFileSync(join(to, 'words.dict'), [...entries].join('\n'));
  return join(to, 'words.dict');
}

/** The grids in which a phone holds 300 ms that lie 30 dB or more below the recording's loudest frame. */
export async function withSilentPhones(recordings: string, grids: string, names: string[]) {
  const found: string[] = [];
  for (const name of names) {
    const { energyDb } = await analyse(readFileSync(join(recordings, name.replace('.TextGrid', '.flac'))));
    const silentDb = Math.max(...energyDb) - 30;
    const isSilent = ({ start, end }) => {
      const frames = energyDb.subarray(frameAt(start, energyDb.length), frameAt(end, energyDb.length));
      return Array.from(frames, (db) => Number(db < silentDb))
        .join('')
        .includes('1'.repeat(30));
    };
    if (spokenIn(join(grids, name), PHONES).some(isSilent)) found.push(name);
  }
  return found;
}
