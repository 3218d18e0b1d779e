import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inferLayout } from '../../server/src/prosody/layout';
import { readGridFile } from '../../server/src/textgrid/file';
import { intona } from '../support/cli';
import { CORPORA, corpusPath } from '../support/corpora';

test.skipIf(!CORPORA).each([
  ['mandarin-50', { words: 'Word', phones: 'Phon' }],
  ['mandarin-breaks', { syllables: 'pinyin', characters: 'characters', breaks: 'breaks' }],
  ['mandarin-tones', { words: 'words', phones: 'phones' }],
  ['english-read', { words: 'words', phones: 'phones' }],
  ['english-tunes', { words: 'words', phones: 'phones' }],
  ['french-prominence', { words: 'word', syllables: 'syllabe', phones: 'phone', prominence: 'prom' }],
])('%s has its roles by name and, nearly always, by contents alone', (set, expected) => {
  const grids = readdirSync(corpusPath(set), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.TextGrid'))
    .slice(0, 500)
    .map((name) => readGridFile(readFileSync(corpusPath(set, name))).grid);
  const shareRight = (nameOf) =>
    grids.filter(({ start, end, tiers }) => {
      const renamed = tiers.map(({ kind, name, starts, ends, labels }) => ({
        kind,
        name: nameOf(name),
        start,
        end,
        starts,
        ends,
        labels,
      }));
      const [roles] = inferLayout({ start, end, tiers: renamed }, {}).roles;
      return Object.entries(expected).every(([role, name]) => tiers[roles[role]]?.name === name);
    }).length / grids.length;
  expect(shareRight((name) => name)).toBe(1);
  expect(shareRight(() => 'tier')).toBeGreaterThanOrEqual(0.99);
});

const ALIGNED = { words: '"words"', phones: '"phones"', breaks: 'none' };

test.skipIf(!CORPORA).each([
  ['aligner-errors/aligned', /^3\d speakers: a/, ALIGNED],
  [
    'databaker-layout',
    /^1 speaker: databaker-layout$/,
    { words: 'none', phones: /interval/, breaks: '"prosody text"' },
  ],
  [
    'english-accents',
    /^7 speakers: F12, F15, F5, F6, M4, M5, M8$/,
    { words: '"ortho"', syllables: '"syllable"', phones: 'none', tones: '"phono"', breaks: 'none' },
  ],
  ['english-read', /^1 speaker/, ALIGNED],
  ['english-tunes', /^17 speakers: 1072/, ALIGNED],
  [
    'french-prominence',
    /^\d+ speakers: \$L1/,
    {
      words: '"word"',
      syllables: '"syllabe"',
      phones: '"phone"',
      prominence: '"prom"',
      speaker: '"locuteur"',
      breaks: 'none',
    },
  ],
  ['mandarin-50', /^1 speaker/, { words: '"Word"', phones: '"Phon"', breaks: '"Word"' }],
  [
    'mandarin-breaks',
    /^1 speaker/,
    { words: 'none', syllables: '"pinyin"', characters: '"characters"', phones: 'none', breaks: '"breaks"' },
  ],
  ['mandarin-misaligned', /^2 speakers: S0150, S0252$/, { ...ALIGNED, syllables: '"syllables"' }],
  ['mandarin-tones', /^2 speakers: S0150, S0252$/, { ...ALIGNED, syllables: '"syllables"' }],
  [
    'unusual/slovene-utf16',
    /^2 speakers: #Artur/,
    {
      words: '"strd-wrd-sgmnt"',
      syllables: '"cnvrstl-syllables"',
      phones: '"phones"',
      speaker: '"speaker-ID"',
      phrases: '"PU"',
      breaks: '"strd-wrd-sgmnt", "PU"',
    },
  ],
  [
    'unusual/portuguese-long/SP_D2_255.TextGrid',
    /^4 speakers: doc1, doc2, l1, l2$/,
    { phrases: '"TB"', words: 'none', phones: 'none', breaks: 'none' },
  ],
  ['mboshi', /^3 speakers: abiayi, kouarata, martial$/, ALIGNED],
])(
  '%s opens with its speakers and roles, and no others',
  (set, speakers, roles) => {
    const inferences = intona(['info', corpusPath(set), '--format', 'json']).json();
    const about = (topic) => inferences.filter((inference) => inference.topic === topic);
    expect(about('speakers').map(({ value }) => value)).toEqual([expect.stringMatching(speakers)]);
    expect(Object.fromEntries(about('roles').map(({ subject, value }) => [subject, value]))).toEqual(
      Object.fromEntries(
        Object.entries(roles).map(([role, value]) => [
          role,
          value instanceof RegExp ? expect.stringMatching(value) : value,
        ]),
      ),
    );
  },
  60_000,
);

test.skipIf(!CORPORA).each([
  ['aligner-errors', 'recordings', ['for 2,150 of 2,150 grids']],
  ['elan', 'language', ['english, in 12 files', 'other, in 6 files']],
  [
    'unusual',
    'language',
    ['french, in 1 file', 'mandarin, in 2 files', 'portuguese, in 3 files', 'other, in 2 files'],
  ],
])(
  '%s has its %s',
  (set, topic, expected) => {
    const inferences = intona(['info', corpusPath(set), '--format', 'json']).json();
    const own = inferences.filter((inference) => (inference.subject ?? inference.topic) === topic);
    expect(own.map(({ value }) => value)).toEqual(expected);
  },
  60_000,
);
