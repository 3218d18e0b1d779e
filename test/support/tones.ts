import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';

const TONED = /^(?!sp\d)([a-z]+)([1-5])$/;

interface ToneLabel {
  readonly file: string;
  readonly end: number;
  readonly tone: string;
  readonly written: string;
}

/**
 * Copies the `phones` tiers of a folder, beside links to their recordings. `retone` says what to write for each tone.
 * @param keeps Chooses files by their place in the sorted list.
 */
export function copyPhones(
  from: string,
  to: string,
  retone = (tone: string) => tone,
  keeps: (index: number) => boolean = () => true,
) {
  const names = readdirSync(from, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.TextGrid'),
  );
  const tones: ToneLabel[] = [];
  for (const name of names.sort().filter((_name, index) => keeps(index))) {
    const { start, end, tiers } = readGridFile(readFileSync(join(from, name))).grid;
    const { starts, ends, labels: given } = tiers.find((tier) => tier.name === 'phones');
    const file = join(to, name);
    const labels = given.map((label, item) =>
      label.replace(TONED, (_label, final, tone) => {
        const written = retone(tone);
        tones.push({ file, end: ends[item], tone, written });
        return final + written;
      }),
    );
    mkdirSync(dirname(file), { recursive: true });
    const tier = { kind: 'interval' as const, name: 'phones', start, end, starts, ends, labels };
    writeFileSync(file, writeGrid({ start, end, tiers: [tier] }, 'long'));
    symlinkSync(join(from, name).replace(/TextGrid$/, 'flac'), file.replace(/TextGrid$/, 'flac'));
  }
  return tones;
}

/** For `copyPhones`: replaces 2% of the tones with another of the four full tones. */
export function wrongTones(seed: number) {
  const random = new Random(seed);
  return (tone: string) =>
    random.next() < 0.02 ? random.pick([...'1234'].filter((other) => other !== tone)) : tone;
}

/** The label that a finding or a prediction is about. */
export function labelAt(tones: ToneLabel[], { file, end }) {
  return tones.find(
    (label) => Math.abs(label.end - end) < 1e-6 && label.file.endsWith(file.replace(/^(\.\.\/)+/, '')),
  );
}
