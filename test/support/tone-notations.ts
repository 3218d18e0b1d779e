// Real speech whose labels are rewritten in other notations of tone, and with other phones, so that no language is recognised.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';
import { corpusPath } from './corpora';
import { gridsIn } from './tones';

interface Phone {
  readonly start: number;
  readonly end: number;
  /** Empty for a pause. */
  readonly base: string;
  readonly tone?: string;
}

type Row = [start: number, end: number, label: string];

interface Notation {
  readonly source: string;
  /** What each of the source's tones is called. */
  readonly names: Record<string, string>;
  readonly config?: object;
  /** A list of rows with no length is a tier of points. */
  tiers(phones: Phone[], words: Row[]): Record<string, Row[]>;
}

const respelt = (base: string, spellings: Record<string, string>) =>
  base.replace(new RegExp(Object.keys(spellings).join('|'), 'g'), (letters) => spellings[letters]);
const jyutping = (base: string) =>
  respelt(base, {
    zh: 'gw',
    ch: 'kw',
    sh: 's',
    ng: 'ng',
    ix: 'ik',
    iy: 'it',
    iz: 'ip',
    q: 'c',
    x: 'h',
    r: 'j',
    v: 'yu',
    ao: 'aau',
    a: 'aa',
    e: 'oe',
  });
const ipa = (base: string) =>
  respelt(base, {
    zh: 'ɓ',
    ch: 'cʰ',
    sh: 'ɬ',
    ng: 'ŋ',
    ix: 'ɯː',
    iy: 'ɯ',
    iz: 'ɤː',
    q: 'ɗ',
    v: 'ʉ',
    a: 'aː',
    e: 'ɤ',
    o: 'ɔ',
  });
const latin = (base: string) => respelt(base, { ε: 'ɛ', ω: 'ɔ', y: 'j' });
const rowsOf = (phones: Phone[], labelOf: (phone: Phone) => string): Row[] =>
  phones.map((phone) => [phone.start, phone.end, phone.base && labelOf(phone)]);
const withTones = (spell: (base: string) => string) => (phones: Phone[]) => ({
  phones: rowsOf(phones, ({ base, tone = '' }) => spell(base) + tone),
});

/** Each toned phone with the toneless ones before it. */
function syllablesOf(phones: Phone[]): Phone[] {
  const syllables: Phone[] = [];
  for (const phone of phones) {
    const open = syllables.at(-1);
    if (phone.base && open?.base && open.tone === undefined)
      syllables[syllables.length - 1] = { ...phone, start: open.start, base: open.base + phone.base };
    else syllables.push(phone);
  }
  return syllables;
}

const MANDARIN = 'mandarin-tones/S0252';
/** Mandarin's level tone is written in two ways, by its coda, which makes six. */
const JYUTPING = { 1: '1', 2: '2', 3: '4', 4: '6', 5: '3', '1n': '5' };
const REGISTERS = { '\u0301': 'H', '': 'L' };

export const NOTATIONS: Record<string, Notation> = {
  'six digits, under Chinese words': {
    source: MANDARIN,
    names: JYUTPING,
    tiers: (phones, words) => ({ words, ...withTones(jyutping)(phones) }),
  },
  'six digits, on syllables alone': {
    source: MANDARIN,
    names: JYUTPING,
    tiers: (phones) => ({ syllables: withTones(jyutping)(syllablesOf(phones)).phones }),
  },
  "Chao's letters": {
    source: MANDARIN,
    names: { 1: '˦˥', 2: '˩˩˦', 3: '˨˩', 4: '˥˩', 5: '˧' },
    tiers: withTones(ipa),
  },
  "Chao's letters, two levels": {
    source: 'mboshi',
    names: { '\u0301': '˥', '': '˩' },
    tiers: withTones(latin),
  },
  'two digits': { source: 'mboshi', names: { '\u0301': '1', '': '2' }, tiers: withTones(latin) },
  'a tier of syllables’ tones': {
    source: MANDARIN,
    names: { 1: 'H', 2: 'LH', 3: 'L', 4: 'HL', 5: 'N' },
    tiers: (phones) => ({
      phones: rowsOf(phones, ({ base }) => ipa(base)),
      tone: rowsOf(syllablesOf(phones), ({ tone = '' }) => tone),
    }),
  },
  'a tier of vowels’ tones': {
    source: 'mboshi',
    names: REGISTERS,
    tiers: (phones) => ({
      phones: rowsOf(phones, ({ base }) => latin(base)),
      tones: rowsOf(phones, ({ tone = '' }) => tone),
    }),
  },
  'a declared tier of points': {
    source: 'mboshi',
    names: REGISTERS,
    config: { lexicalTones: { tier: 'T' } },
    tiers: (phones) => ({
      phones: rowsOf(phones, ({ base }) => latin(base)),
      T: phones.flatMap(({ start, end, tone }): Row[] =>
        tone ? [[(start + end) / 2, (start + end) / 2, tone]] : [],
      ),
    }),
  },
};

const english = (base: string) =>
  respelt(base, {
    ax: 'ə',
    iy: 'i',
    ey: 'e',
    ay: 'a',
    ow: 'o',
    uw: 'u',
    aw: 'ɐ',
    oy: 'ɒ',
    aa: 'ɑ',
    ae: 'æ',
    ah: 'ʌ',
    ao: 'ɔ',
    eh: 'ɛ',
    ih: 'ɪ',
    uh: 'ʊ',
    er: 'ɜ',
    hh: 'h',
    sh: 'ʃ',
    th: 'θ',
    dh: 'ð',
    ng: 'ŋ',
  });
const STRESS = { 0: '0', 1: '1' };

/** Marks that look like tones. */
export const NO_TONES: Record<string, Notation> = {
  'stress in ARPAbet': {
    source: 'english-read',
    names: STRESS,
    tiers: withTones((base) => base.replace('ax', 'ah').toUpperCase()),
  },
  'stress as digits on other phones': { source: 'english-read', names: STRESS, tiers: withTones(english) },
  'stress as acutes': {
    source: 'english-read',
    names: { 0: '', 1: '\u0301' },
    tiers: (phones) => ({
      phones: rowsOf(phones, ({ base, tone = '' }) => english(base).replace(/./, `$&${tone}`)),
    }),
  },
  'acutes on close vowels': {
    source: 'mboshi',
    names: REGISTERS,
    tiers: (phones) => ({
      phones: rowsOf(phones, ({ base }) => respelt(base, { e: 'é', o: 'ó', ε: 'e', ω: 'o' })),
    }),
  },
};

export interface Rewritten {
  readonly file: string;
  readonly middle: number;
  readonly tone: string;
  readonly written: string;
}

/**
 * Writes a notation's grids beside links to their recordings, and gives their tones.
 * @param wrongShare Of the tones, so many are replaced at random. With `isBlank`, none is written.
 */
export function rewriteCorpus(
  { source, names, config, tiers }: Notation,
  to: string,
  { wrongShare = 0, isBlank = false, keeps = (index: number) => index >= 0 } = {},
): Rewritten[] {
  const [from, random, tones] = [corpusPath(source), new Random(1), []];
  writeFileSync(
    join(to, 'intona.json'),
    JSON.stringify({ ...config, rules: { 'suspect-alignment': 'off' } }),
  );
  for (const name of gridsIn(from).filter((_name, index) => keeps(index))) {
    const [{ grid }, file] = [readGridFile(readFileSync(join(from, name))), join(to, name)];
    const [words, written] = ['words', 'phones'].map((role) => {
      const { starts, ends, labels } = grid.tiers.find((tier) => tier.name === role);
      return labels.map((label, item): Row => [starts[item], ends[item], label]);
    });
    const phones = written.map(([start, end, label]): Phone => {
      const [, base = '', digit = ''] = /^(?:sil|pau|spn?|(.*?)(\d|\u0301|))$/.exec(label.normalize('NFD'));
      if (!/^[aeiouεω]|^v.*\d/.test(base + digit)) return { start, end, base };
      // The English has no digits, but writes its reduced vowel apart.
      const mark = source === 'english-read' ? String(Number(base !== 'ax')) : digit;
      const tone = names[mark + base.at(-1)] ?? names[mark];
      const others = Object.values(names).filter((other) => other !== tone);
      const wrong = random.next() < wrongShare ? random.pick(others) : tone;
      tones.push({ file, middle: (start + end) / 2, tone, written: isBlank ? '' : wrong });
      return { start, end, base, tone: tones.at(-1).written };
    });
    const data = Object.entries(tiers(phones, words)).map(([tierName, rows]) => ({
      kind: rows.every(([start, end]) => start === end) ? ('point' as const) : ('interval' as const),
      name: tierName,
      start: grid.start,
      end: grid.end,
      starts: rows.map(([start]) => start),
      ends: rows.map(([, end]) => end),
      labels: rows.map(([, , label]) => label.normalize('NFC')),
    }));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, writeGrid({ start: grid.start, end: grid.end, tiers: data }, 'long'));
    symlinkSync(join(from, name).replace(/TextGrid$/, 'flac'), file.replace(/TextGrid$/, 'flac'));
  }
  return tones;
}

/** How often a model that trained on four files in five predicts the tones of the others, whose own are not written. */
export function heldOutAccuracy(
  notation: Notation,
  run: (...args: string[]) => string,
  tempFolder: () => string,
  fileCount = Infinity,
) {
  const [training, tested, model] = [tempFolder(), tempFolder(), join(tempFolder(), 'tone.model')];
  rewriteCorpus(notation, training, { keeps: (index) => index < fileCount && index % 5 > 0 });
  const tones = rewriteCorpus(notation, tested, {
    isBlank: true,
    keeps: (index) => index < fileCount && index % 5 === 0,
  });
  run('train', 'tone', training, '--out', model);
  const rows = JSON.parse(run('predict', 'tone', tested, '--model', model, '--format', 'json'));
  return rows.filter((row) => toneAt(tones, row)?.tone === row.label).length / tones.length;
}

/** The tone that a finding or a prediction is about. */
export function toneAt(tones: Rewritten[], { file, start, end }) {
  const path = file.replace(/^(\.\.\/)+/, '');
  return tones.find(
    ({ middle, file: own }) => middle > start - 1e-4 && middle < end + 1e-4 && own.endsWith(path),
  );
}
