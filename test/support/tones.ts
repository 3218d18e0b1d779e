import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';

/** A final with its digit, or a Mboshi vowel with its acute or without, in NFD. */
export const TONED = /^(?!sp\d)([a-z]+(?=\d)|[aeiouεω])([1-5]|\u0301|)$/;

interface ToneLabel {
  readonly file: string;
  readonly end: number;
  readonly tone: string;
  readonly written: string;
}

export function gridsIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.TextGrid'))
    .sort();
}

export function phonesOf(path: string) {
  const { start, end, tiers } = readGridFile(readFileSync(path)).grid;
  const { starts, ends, labels } = tiers.find((tier) => tier.name === 'phones');
  return { kind: 'interval' as const, name: 'phones', start, end, starts, ends, labels };
}

/**
 * Copies the `phones` tiers of a folder, beside links to their recordings. `retone` says what to write for each tone.
 * @param keeps Chooses files by their place in the sorted list, or by their name.
 */
export function copyPhones(
  from: string,
  to: string,
  retone = (tone: string) => tone,
  keeps: (index: number, name: string) => boolean = () => true,
) {
  const tones: ToneLabel[] = [];
  for (const name of gridsIn(from).filter((own, index) => keeps(index, own))) {
    const [tier, file] = [phonesOf(join(from, name)), join(to, name)];
    const labels = tier.labels.map((label, item) =>
      label
        .normalize('NFD')
        .replace(TONED, (_label, final, tone) => {
          const written = retone(tone);
          tones.push({ file, end: tier.ends[item], tone, written });
          return final + written;
        })
        .normalize('NFC'),
    );
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      writeGrid({ start: tier.start, end: tier.end, tiers: [{ ...tier, labels }] }, 'long'),
    );
    symlinkSync(join(from, name).replace(/TextGrid$/, 'flac'), file.replace(/TextGrid$/, 'flac'));
  }
  return tones;
}

/** For `copyPhones`: replaces a share of the tones, with another of the four full tones or the other of two. */
export function wrongTones(seed: number, share = 0.02) {
  const random = new Random(seed);
  return (tone: string) => {
    const tones = /\d/.test(tone) ? [...'1234'] : ['', '\u0301'];
    return random.next() < share ? random.pick(tones.filter((other) => other !== tone)) : tone;
  };
}

export const isPlanted = ({ tone, written }: ToneLabel) => tone !== written;

/** The label that a finding or a prediction is about. */
export function labelAt(tones: ToneLabel[], { file, end }) {
  return tones.find(
    (label) => Math.abs(label.end - end) < 1e-6 && label.file.endsWith(file.replace(/^(\.\.\/)+/, '')),
  );
}
