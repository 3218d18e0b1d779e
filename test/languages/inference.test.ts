import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Corpus } from '../../server/src/corpus/corpus';
import { nodeHost } from '../../server/src/host';
import { rowsFrom } from '../prosody/rows';
import { grid } from '../support/grids';
import { takeOf } from '../support/takes';
import { tempFolder } from '../support/temp';

const gridOf = (tiers: string | Record<string, string>) =>
  grid(
    Object.entries(typeof tiers === 'string' ? { phones: tiers } : tiers).map(([name, labels]) => [
      name,
      rowsFrom(labels, 2 / labels.split(' ').length),
    ]),
  );

/** Each grid's language and tones, when all are one corpus. */
function languagesOf(grids: Record<string, string | Record<string, string>>, config = undefined) {
  const files = Object.fromEntries(
    Object.entries(grids).map(([name, tiers]) => [`${name}.TextGrid`, gridOf(tiers)]),
  );
  const folder = tempFolder(config ? { ...files, 'intona.json': JSON.stringify(config) } : files);
  const corpus = new Corpus(nodeHost(), [folder]);
  return Object.keys(files).map((name) => {
    const { id, tones } = corpus.annotation(join(folder, name)).layout.language;
    return [id, ...(tones?.names ?? [])].join(' ');
  });
}
const MANDARIN = 'mandarin 1 2 3 4 5';

test.each([
  ['a word in IPA', 'a t̠ ɕ ɛ', 'other'],
  ['a word that pinyin could spell', 'c a c a', 'other'],
  ['Hawaiian', { words: 'kāne', phones: 'k ā n ē' }, 'other'],
  ['Spanish syllables', { syllables: 'cá qué quí cú bu rú' }, 'other acute unmarked'],
  ['Mboshi', 'w a a m u m ú n g ó o', 'other acute unmarked'],
  ['Jyutping under characters', { words: '今日 食飯', phones: 'g am1 j at6 s ik6 f aan6' }, 'other 1 6'],
  ['Japanese', { words: '東京 大学 の 水', phones: 't o k o d a g a k u n o m i z u' }, 'other'],
  ['Japanese in kanji alone', { words: '東京 大学 図書館 先生' }, 'other'],
  ['kanji over phones that pinyin has too', { words: '橋 雨', phones: 'h a sh i a m e' }, 'other'],
  ['traditional characters', { words: '我們 喜歡 音樂' }, MANDARIN],
  ['Russian', { words: 'я не знаю что он думает' }, 'russian'],
  ['Ukrainian', { words: 'я не знаю що він думає' }, 'other'],
  ['written Cantonese', { words: '佢哋 唔 喺度' }, 'other'],
  ['Thai', 'tɕ a˨˩ m aː˧ n aː˦˥ kʰ aː˩˩˦', 'other ˦˥ ˧ ˨˩ ˩˩˦'],
  ['characters', { words: '我们 喜欢 音乐' }, MANDARIN],
  ['pinyin with diacritics', { syllables: 'nǐ hǎo' }, MANDARIN],
  ['French with its accents', { words: "c'est une été très gâchée" }, 'french'],
  ['English', { words: 'she had your suit and it' }, 'english'],
  ['ARPAbet', 'SH IY1 HH AE1', 'english'],
])('by itself, %s is taken for what it is', (_name, tiers, expected) => {
  expect(languagesOf({ a: tiers })).toEqual([expected]);
});

test('a short grid has the language of its corpus', () => {
  const cantonese = { a: 's i1 f an1', b: 'g am1 j at6 s ik6 f aan6', c: 'h oeng1 g ong2 j at6 b un2 h ok6' };
  expect(languagesOf({ a: cantonese.a })).toEqual([MANDARIN]);
  expect(languagesOf(cantonese)).toEqual(new Array(3).fill('other 1 2 6'));
  expect(languagesOf({ a: 'm a', b: 'n i3 h ao3' })).toEqual([MANDARIN, MANDARIN]);
});

test('characters that Japanese has too are Mandarin in a Mandarin corpus', () => {
  expect(languagesOf({ a: { words: '大学 先生' }, b: { words: '我们 喜欢' } })).toEqual([MANDARIN, MANDARIN]);
});

test('a transcript shows its language too', () => {
  expect(takeOf(grid({ transcript: ['0 2 "Elle est dans la maison avec nous."'] })).speech.language.id).toBe(
    'french',
  );
});

test('one English grid does not make its corpus English', () => {
  const english = { words: 'she had your suit and it was in the wash '.repeat(3).trim() };
  const abui = { words: 'na fala mia moku do sei '.repeat(6).trim() };
  expect(languagesOf({ a: english, b: abui })).toEqual(['english', 'other']);
  const short = Object.fromEntries([...'bcdefghijkl'].map((name) => [name, { words: 'na fala' }]));
  expect(languagesOf({ a: english, ...short }).slice(0, 2)).toEqual(['english', 'other']);
});

test('short grids of another language stay apart from English ones', () => {
  const grids = {
    a: 'she had your suit',
    b: 'it was in the wash',
    c: 'amakaang di kaai hada muila',
    d: '巧克力 と',
    e: 'Ann',
  };
  const asWords = Object.entries(grids).map(([name, words]) => [name, { words }]);
  expect(languagesOf(Object.fromEntries(asWords))).toEqual([
    'english',
    'english',
    'other',
    'other',
    'english',
  ]);
});

test.each([
  ['english', ['You like John', 'Nina drinks tea', 'Eat cheese']],
  ['english', ['head', 'hid', 'had', 'hod']],
  ['german', ['der Hund', 'eine Katze', 'Mäuse']],
  ['other', ['mata', 'lima', 'no', 'pua']],
])('%s shows over all of %j', (expected, texts) => {
  const grids = Object.fromEntries(texts.map((words, at) => [at, { words }]));
  expect(new Set(languagesOf(grids))).toEqual(new Set([expected]));
});

test('languages that share a folder, or have one each, are kept apart', () => {
  expect(languagesOf({ a: 'n i3 h ao3', b: 'SH IY1 HH AE1' })).toEqual([MANDARIN, 'english']);
  const folders = {
    'x/a': 'SH IY1 HH AE1',
    'y/a': 'n g á l a b ó',
    'y/b': 'w a l a',
    'z/a': 'g am1 j at6 s ik6',
  };
  expect(languagesOf(folders)).toEqual([
    'english',
    'other acute unmarked',
    'other acute unmarked',
    'other 1 6',
  ]);
});

test.each([
  [{ language: 'Cantonese' }, 'cantonese 1 3'],
  [{ language: 'cantonese', lexicalTones: { inventory: [...'123456'] } }, 'cantonese 1 2 3 4 5 6'],
  [{ profiles: ['mfa'] }, 'other 1 3'],
  [{ lexicalTones: { inventory: [...'123456'] } }, 'other 1 2 3 4 5 6'],
])('the settings %j have the last word', (config, expected) => {
  expect(languagesOf({ a: 's i1 f an3' }, config)).toEqual([expected]);
});

test('the profile mandarin names the language', () => {
  expect(languagesOf({ a: 'm a' }, { profiles: ['mandarin'] })).toEqual([MANDARIN]);
});

test('ratings that look like breaks in a few files are breaks in none', () => {
  const rolesOf = (marksAt: (file: number) => number[]) => {
    const files = Array.from({ length: 9 }, (_, file) => [
      `${file}.TextGrid`,
      grid({
        words: rowsFrom('she had it', 0.5),
        x: marksAt(file).map((mark, at) => `${(at + 1) / 2} "${mark}"`),
      }),
    ]);
    const corpus = new Corpus(nodeHost(), [tempFolder(Object.fromEntries(files))]);
    return new Set(corpus.files.grid.map((path) => corpus.annotation(path).layout.tiers[1].role));
  };
  expect(rolesOf((file) => (file % 3 ? [3, 4, 2] : [1, 1, 4]))).toEqual(new Set([undefined]));
  expect(rolesOf((file) => (file ? [1, 1, 4] : [3, 4, 2]))).toEqual(new Set(['breaks']));
});

test("a tier of a few recurring names is not taken for the words, though each short file's could be", () => {
  const rolesOf = (labelsAt: (file: number) => string) => {
    const names = Array.from({ length: 12 }, (_, file) => [
      `${file}.TextGrid`,
      grid({ x: rowsFrom(labelsAt(file), 0.3) }),
    ]);
    const folder = tempFolder(Object.fromEntries(names));
    return new Corpus(nodeHost(), [folder]).annotation(join(folder, '0.TextGrid')).layout.tiers[0].role;
  };
  expect(rolesOf((file) => (file % 2 ? 'rise fall' : 'high rise'))).toBeUndefined();
  expect(rolesOf((file) => `${'abcdefghijkl'[file]}ight now`)).toBe('words');
});

test.each([
  [
    'digits',
    (at: number) => `s ik6 f aan6 g am1 j at${at === 22 ? 2 : 6} b ok1`,
    's ik f aan g am j at b ok',
    'other 1 2 6',
  ],
  ['diacritics', () => 'm w á n a i t ó n í b ó', 'm w a n a i t o n i b o', 'other acute unmarked'],
])(
  '%s in one grid of eleven are tones, even one that a first sample lacks',
  (_name, toned, plain, expected) => {
    const grids = Array.from({ length: 220 }, (_, at) => [
      `g${1000 + at}`,
      at % 11 === 0 ? toned(at) : plain,
    ]);
    expect(new Set(languagesOf(Object.fromEntries(grids)))).toEqual(new Set([expected]));
  },
);

test('an accent on the odd word is no tone, though its grid has a high share', () => {
  const grids = Array.from({ length: 40 }, (_, at) => [`g${at}`, at % 10 === 0 ? 'k á v ɛ' : 'k a v ɛ']);
  expect(new Set(languagesOf(Object.fromEntries(grids)))).toEqual(new Set(['other']));
});
