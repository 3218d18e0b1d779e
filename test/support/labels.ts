// Real corpora with one tier of categories, and wrong labels planted in it.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { getOrAdd } from '../../server/src/base/collections';
import { Random } from '../../server/src/base/random';
import { readSamples } from '../../server/src/signal/audio';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { encodeWav } from '../../server/src/signal/wav';
import { readGridFile } from '../../server/src/textgrid/file';
import { dataOf } from '../../server/src/textgrid/items';
import { writeGrid } from '../../server/src/textgrid/write';
import { corpusPath } from './corpora';
import { gridsIn, TONED } from './tones';

const SAMPLE_RATE = 16_000;
const TUNES = ['Yes/No Rise', 'RFR', 'Contradiction Contour', 'Fall', 'Polarity Focus'];
const ACCENT_TIERS = ['ortho', 'syllable', 'rhythmic', 'phono', 'vowel'];

/** Each with the labels that are swapped for each other. */
export const LABEL_SETS = {
  accents: { corpus: 'english-accents', tier: 'phono', among: ['L*H', 'H*', 'L*'] },
  'edge tones': { corpus: 'english-accents', tier: 'rhythmic', among: ['%', 'L%'] },
  tunes: {
    corpus: 'english-tunes',
    tier: 'tune',
    among: [...TUNES, 'Upstepped Fall', 'Presumption Contour', 'Other Fall'],
  },
  'common tunes': { corpus: 'english-tunes', tier: 'tune', among: TUNES, dropsOthers: true },
  'Mboshi tones': { corpus: 'mboshi', tier: 'kind', among: ['oak', 'elm'] },
  'Mandarin tones': { corpus: 'mandarin-tones', tier: 'kind', among: ['oak', 'elm', 'ash', 'fir'] },
};

/** The speakers on whom no setting was chosen: every second, in the order of their names. */
export function testSpeakers(corpus: string) {
  return readdirSync(corpusPath(corpus))
    .filter((name) => !name.includes('.'))
    .sort()
    .filter((_, at) => at % 2 === 1);
}

/** Phones without their tones, and a tier that holds those under names that say nothing. */
export function withTonesApart({ kind, name, start, end, starts, ends, labels }) {
  const phones = { kind, name, start, end, starts, ends, labels };
  const parts = phones.labels.map((label) => TONED.exec(label.normalize('NFD')));
  const nameOf = (tone: string) =>
    ['oak', 'elm', 'ash', 'fir', 'yew'][/\d/.test(tone) ? Number(tone) - 1 : tone.length];
  return [
    { ...phones, labels: phones.labels.map((label, item) => parts[item]?.[1] ?? label) },
    { ...phones, name: 'kind', labels: parts.map((own) => (own ? nameOf(own[2]) : '')) },
  ];
}

function gridsOf({ corpus, among, dropsOthers = false }) {
  const read = (name: string) => {
    const { start, end, tiers } = readGridFile(readFileSync(corpusPath(corpus, name))).grid;
    const copies = tiers.map((tier) => ({ ...dataOf(tier), labels: [...tier.labels] }));
    return { name, start, end, tiers: copies };
  };
  if (corpus !== 'english-tunes') {
    return gridsIn(corpusPath(corpus))
      .map(read)
      .map((grid) => ({
        ...grid,
        tiers:
          corpus === 'english-accents'
            ? grid.tiers.filter(({ name }) => ACCENT_TIERS.includes(name))
            : withTonesApart(grid.tiers.find(({ name }) => name === 'phones')),
      }));
  }
  const rows = readFileSync(corpusPath(corpus, 'tunes.tsv'), 'utf8').trim().split(/\r?\n/).slice(1);
  return rows
    .map((row) => row.split('\t'))
    .filter(([, , tune]) => !dropsOthers || among.includes(tune))
    .map(([name, , tune]) => {
      const grid = read(name);
      const words = grid.tiers.find((tier) => tier.name === 'words');
      const isWord = (label: string) => /^[A-Z]/.test(label);
      const edges = [
        grid.start,
        words.starts[words.labels.findIndex(isWord)],
        words.ends[words.labels.findLastIndex(isWord)],
        grid.end,
      ];
      const tier = {
        ...words,
        name: 'tune',
        starts: edges.slice(0, 3),
        ends: edges.slice(1),
        labels: ['', tune, ''],
      };
      return { ...grid, tiers: [...grid.tiers, tier] };
    });
}

/** Copies a corpus, without the tiers that spell its accents, and with a share of one tier's labels made wrong. */
export function plantLabels(set: keyof typeof LABEL_SETS, to: string, { seed = 1, share = 0.03 } = {}) {
  const { corpus, tier: tierName, among } = LABEL_SETS[set];
  const random = new Random(seed);
  const grids = gridsOf(LABEL_SETS[set]);
  const items = grids.flatMap(({ name, tiers }) =>
    tiers
      .filter((tier) => tier.name === tierName)
      .flatMap((tier) =>
        tier.labels.flatMap((label, item) =>
          among.includes(label) ? [{ name, tier, item, truth: label }] : [],
        ),
      ),
  );
  const planted = random
    .shuffle(items)
    .slice(0, Math.round(share * items.length))
    .map(({ name, tier, item, truth }) => {
      tier.labels[item] = random.pick(among.filter((label) => label !== truth));
      return { name, start: tier.starts[item], truth };
    });
  for (const grid of grids) {
    const audio = grid.name.replace('.TextGrid', '.flac');
    mkdirSync(dirname(join(to, audio)), { recursive: true });
    writeFileSync(join(to, grid.name), writeGrid(grid, 'long'));
    symlinkSync(corpusPath(corpus, audio), join(to, audio));
  }
  return planted;
}

/** For each finding, the label that was planted there, if any. */
export function plantedAt(findings, planted: ReturnType<typeof plantLabels>) {
  return findings.map(({ file, start }) =>
    planted.find((own) => file.endsWith(own.name) && Math.abs(own.start - start) < 1e-4),
  );
}

/** One speaker's files of a planted corpus as one recording and one grid. Gives the planted labels at their new times. */
export async function joinFiles(
  from: string,
  speaker: string,
  to: string,
  planted: ReturnType<typeof plantLabels>,
) {
  const names = (readdirSync(from, { recursive: true }) as string[])
    .filter((name) => name.startsWith(speaker + sep) && name.endsWith('.TextGrid'))
    .sort();
  const [tiers, parts, moved] = [new Map(), [], []];
  let end = 0;
  for (const name of names) {
    const { grid } = readGridFile(readFileSync(join(from, name)));
    const { samples } = await readSamples(
      memorySource(readFileSync(join(from, name.replace('.TextGrid', '.flac')))),
      grid,
    );
    const offset = end - grid.start;
    end += samples.length / SAMPLE_RATE;
    for (const { kind, name, starts, ends, labels } of grid.tiers) {
      const tier = getOrAdd(tiers, name, () => ({ kind, name, start: 0, starts: [], ends: [], labels: [] }));
      tier.starts.push(...Array.from(starts, (time) => time + offset));
      tier.ends.push(...Array.from(ends, (time) => (time === grid.end ? end : time + offset)));
      tier.labels.push(...labels);
    }
    parts.push(samples);
    for (const own of planted)
      if (own.name === name) moved.push({ ...own, name: 'all.TextGrid', start: own.start + offset });
  }
  const grid = { start: 0, end, tiers: [...tiers.values()].map((tier) => ({ ...tier, end })) };
  writeFileSync(join(to, 'all.TextGrid'), writeGrid(grid, 'long'));
  writeFileSync(
    join(to, 'all.wav'),
    encodeWav(
      parts.flatMap((part) => [...part]),
      SAMPLE_RATE,
    ),
  );
  return moved;
}

/** For a folder's intona.json, to save the time of the other judges. */
export const LABELS_ALONE = JSON.stringify({
  rules: Object.fromEntries(
    ['break', 'tone', 'alignment', 'prominence'].map((name) => [`suspect-${name}`, 'off']),
  ),
});
