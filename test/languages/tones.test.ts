import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftTones, writingOf } from '../../server/src/judges/tone/draft';
import { pronounce } from '../../server/src/languages/mandarin/pronounce';
import { notationOf } from '../../server/src/languages/tone-marks';
import { syllableName } from '../../server/src/prosody/syllable-text';
import { toneChanges } from '../../server/src/prosody/tones';
import { rowsFrom } from '../prosody/rows';
import { grid } from '../support/grids';
import { takeOf } from '../support/takes';

/** Each tier's labels share out two seconds evenly. */
function takeWith(tiers: Record<string, string>, config = {}) {
  const rows = Object.entries(tiers).map(([name, labels]) => [
    name,
    rowsFrom(labels, 2 / labels.split(' ').length),
  ]);
  return takeOf(grid(rows), { config });
}
const spelt = ({ speech }) =>
  speech.syllables.map(({ initial, final, tone }) => `${initial}|${final}:${tone?.name ?? ''}`).join(', ');
const relabelled = ({ grid, speech }, tones, examplesOf = undefined) =>
  toneChanges(grid, speech, new Map(tones), examplesOf).map(
    ({ tier, label }) => `${grid.tiers[tier].name} ${label}`,
  );

test.each([
  ['digits on finals', { phones: 'n ei5 h ou2 s ik6 f aan6' }, 'n|ei:5, h|ou:2, s|ik:6, f|aan:6'],
  ['a syllabic nasal', { phones: 'm4 g oi1 sil ng5 g o3 sil' }, '|m:4, g|oi:1, |ng:5, g|o:3'],
  [
    'digits on codas',
    { phones: 's a m1 s i k6 n aa5' },
    's|a m:1, s|i k:6, n|aa:5',
    { lexicalTones: { inventory: [...'123456'] } },
  ],
  ['digits on syllables', { syllables: 'nei5 hou2 sik6 faan6' }, 'n|ei:5, h|ou:2, s|ik:6, f|aan:6'],
  ['words of one syllable', { words: 'nei5 hou2 sik6 faan6' }, 'n|ei:5, h|ou:2, s|ik:6, f|aan:6'],
  [
    'words over plain phones',
    { words: 'gam1jat6 sik6faan6', phones: 'g am j at s ik f aan' },
    'g|am:1, j|at:6, s|ik:6, f|aan:6',
  ],
  ["Chao's numbers", { syllables: 'tsu55 kʰa²¹ lak55 tsu²¹' }, 'ts|u:55, kʰ|a:²¹, l|ak:55, ts|u:²¹'],
  ["Chao's letters", { phones: 'kʰ aː˨˩ m a˦˥ t͡ɕ a˨˩ n aː˦˥' }, 'kʰ|aː:˨˩, m|a:˦˥, t͡ɕ|a:˨˩, n|aː:˦˥'],
  ['diacritics', { phones: 'n y ά á l ώ m ε' }, 'n y|α:acute, |a:acute, l|ω:acute, m|ε:unmarked'],
  [
    'decomposed diacritics',
    { phones: 'b ẹ̀ k ọ́ m ọ l á'.normalize('NFD') },
    'b|ẹ:grave, k|ọ:acute, m|ọ:unmarked, l|a:acute',
  ],
  ['Vietnamese', { words: 'tôi hỏi bạn tiếng' }, 't|ôi:unmarked, h|oi:hook, b|an:dot, t|iêng:acute'],
  ['a tier of their own', { phones: 'b a l o m i k u', tone: 'H L L H' }, 'b|a:H, l|o:L, m|i:L, k|u:H'],
  ['a tier that marks the vowels alone', { phones: 'b a l o', tone: '_ H _ L' }, 'b|a:H, l|o:L'],
  [
    'digits on plain vowels, which need not be pinyin',
    { phones: 'b a1 l o2 m i1 k u2 s a2 t e1' },
    'b|a:1, l|o:2, m|i:1, k|u:2, s|a:2, t|e:1',
  ],
  [
    'a declared tier',
    { phones: 'b a l o', T: 'H H' },
    'b|a:H, l|o:H',
    { lexicalTones: { tier: 'T', inventory: ['H', 'L'] } },
  ],
  [
    'a tier beside toneless pinyin',
    { pinyin: 'zhong guo ren min', 声调: '1 2 2 2' },
    'zh|ong:1, g|uo:2, r|en:2, m|in:2',
  ],
  [
    'declared capitals',
    { phones: 'b a_H l o_L m i_HL' },
    'b|a:H, l|o:L, m|i:HL',
    { lexicalTones: { inventory: ['H', 'L', 'HL'] } },
  ],
  ['nothing, if they are stress digits', { phones: 'SH IY1 HH AH0' }, 'SH|IY:, HH|AH:'],
  ['nothing, if they are carons on consonants', { phones: 'č a š e ž i č o' }, 'č|a:, š|e:, ž|i:, č|o:'],
  ['nothing, if none are declared', { phones: 'b á l o' }, 'b|á:, l|o:', { lexicalTones: { inventory: [] } }],
])('tones are read from %s', (_name, tiers, expected, config = {}) => {
  expect(spelt(takeWith(tiers, config))).toBe(expected.normalize('NFC'));
});

test('a few tones on plain vowels show no Mandarin, unless a final or its characters do', () => {
  const languageOf = (tiers) => takeWith(tiers).speech.language.id;
  expect(languageOf({ phones: 'b a1 l u2 m i1 k u2 s a2 t e1' })).toBe('other');
  expect(languageOf({ phones: 'b a1 l u2 m ing1 k u2 s a2 t e1' })).toBe('mandarin');
  expect(languageOf({ words: '八 卢 咪 哭 撒 得', phones: 'b a1 l u2 m i1 k u1 s a1 d e2' })).toBe(
    'mandarin',
  );
});

test('a fix changes the tone mark alone, on every tier that repeats it', () => {
  const take = takeWith({ words: 'Mwána, itóní', phones: 'm w á n a i t ó n í' });
  expect(relabelled(take, [[1, 'acute']])).toEqual(['phones á', 'words Mwáná,']);
  expect(
    relabelled(take, [
      [2, 'acute'],
      [3, 'unmarked'],
    ]).sort(),
  ).toEqual(['phones o', 'phones í', 'words ítoní']);
  expect(relabelled(takeWith({ phones: 'b a l o m i k u', tone: 'H L L H' }), [[1, 'H']])).toEqual([
    'tone H',
  ]);
  expect(
    relabelled(takeWith({ words: 'gam1jat6 sik6faan6', phones: 'g am j at s ik f aan' }), [[1, '1']]),
  ).toEqual(['words gam1jat1']);
});

test('an unlabelled grid takes its tones as the labelled ones write them', () => {
  const take = takeWith({ syllables: 'ni hao', phones: 'n i h ao' }, { language: 'mandarin' });
  expect(relabelled(take, [[1, '3']])).toEqual(['phones ao3']);
  expect(relabelled(take, [[1, '3']], (tier) => [['mā'], ['m', 'a1']][tier])).toEqual([
    'phones ao3',
    'syllables hǎo',
  ]);
});

test.each([
  ['words of one syllable', { words: 'sik faan' }, [['nei5']], ['words faan6']],
  [
    'longer words',
    { words: 'sikfaan', phones: 's ik f aan' },
    [['gam1jat6'], ['g', 'am']],
    ['words sikfaan6'],
  ],
  ['phones, after a bar', { phones: 's ik f aan' }, [['g', 'am_1']], ['phones aan_6']],
])('an unlabelled grid takes its tones on %s', (_name, tiers, examples, expected) => {
  const take = takeWith(tiers, { lexicalTones: { inventory: [...'123456'] } });
  expect(relabelled(take, [[1, '6']], (tier) => examples[tier])).toEqual(expected);
});

test.each([
  ['b á l o', 'unmarked'],
  ['b a1 l o2', '2'],
])('in a long grid that begins with %s, the rest without marks has no tones yet', (start, second) => {
  const { speech } = takeWith({
    phones: `${start} ${start.slice(0, -4)} `.repeat(9) + 'k u '.repeat(150).trim(),
  });
  const names = speech.syllables.map(({ tone }) => tone?.name);
  expect(names[1]).toBe(second);
  expect(names.slice(27)).toEqual(new Array(150).fill(undefined));
});

test.each([
  ['H L', [0, 1]],
  ['_ H _ L', [0.5, 1.5]],
])('a tier of tones like %s is drafted on the same units', (tone, starts) => {
  const notation = {
    ...writingOf(takeWith({ phones: 'b a l o', tone })),
    tiers: [{ name: 'tone', labels: [] }],
  };
  const take = takeWith({ phones: 'm i k u' });
  const predictions = take.speech.syllables.map(({ start, end }) => ({
    start,
    end,
    label: 'H',
    probability: 1,
  }));
  expect(draftTones(take, predictions, notation).map(({ start }) => start)).toEqual(starts);
});

test('a written tone is read back, and leaves the letters and their normal form as they were', () => {
  const names = [
    ['acute', 'grave', 'macron', 'unmarked'],
    ['1', '6', '35'],
    ['˥', '˨˩˦'],
  ];
  const cases = fc
    .constantFrom(...names)
    .chain((own) => fc.tuple(fc.constant(own), fc.constantFrom(...own), fc.constantFrom(...own)));
  fc.assert(
    fc.property(
      cases,
      fc.constantFrom('a', 'ẹ', 'ɔ̃', 'kω', 'ndaam', 'čo', 'Ü'),
      fc.constantFrom('NFC', 'NFD'),
      ([own, first, second], letters, form) => {
        const [notation, tier] = [notationOf(own), ['á'.normalize(form)]];
        const label = notation.write(notation.write(letters.normalize(form), first, tier), second, tier);
        expect(notation.read(label) ?? notation.unmarked(label)).toBe(second);
        expect(notation.strip(label).normalize(form)).toBe(letters.normalize(form));
        expect(label).toBe(label.normalize(form));
      },
    ),
  );
});

test('a syllable that is rebuilt from phones goes by its word', () => {
  const { speech } = takeWith({ words: 'John Mary', phones: 'JH AA1 N N M EH1 R IY0' });
  expect([0, 1, 2].map((index) => syllableName(speech, index))).toEqual(['John', 'Mary 1/2', 'Mary 2/2']);
});

test('Mandarin words are pronounced from their characters in context, or from pinyin', () => {
  const words = ['银', '行，', '學習', 'ni3hao3', 'Xī’ān', 'péngyou', 'fangan', 'iPhone'];
  expect(pronounce(words).map((phones) => phones?.join(' '))).toEqual([
    'in2',
    'h ang2',
    'x ve2 x i2',
    'n i3 h ao3',
    'x i1 an1',
    'p eng2 iou5',
    'f an g an',
    undefined,
  ]);
});
