import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitDurations, lengthening } from '../../server/src/prosody/durations';
import { readWritten } from '../../server/src/prosody/labels';
import { inferLayout } from '../../server/src/prosody/layout';
import { FINALS, readPinyin } from '../../server/src/languages/mandarin/pinyin';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { MANDARIN_TONES } from '../../server/src/languages/mandarin/tones';
import { readGrid } from '../../server/src/textgrid/read';
import { breaksOf, takeOf } from '../support/breaks';
import { grid } from '../support/grids';
import { rowsFrom } from './rows';

const speechOf = (tiers) => takeOf(grid(tiers)).speech;
const spelt = (labels) =>
  speechOf({ phones: rowsFrom(labels, 0.125) }).syllables.map(
    ({ initial, final, tone }) => `${initial}|${final}${tone?.value ?? ''}`,
  );

test.each([
  ['DataBaker', 'sh iii4 l iou2 sp1 uei4 j v3'],
  ['AISHELL', 'sh ix4 l iu2 sil ui4 j v3'],
  ["MFA's IPA", 'ʂ ʐ̩˥˩ l j ow˧˥ sil w ej˥˩ tɕ y˨˩˦'],
])('%s phones give the same syllables', (_set, labels) => {
  expect(spelt(labels)).toEqual(['sh|iii4', 'l|iou2', '|uei4', 'j|v3']);
});

test('English syllables take the longest onset, and stress is no tone', () => {
  expect(spelt('EH1 K S T R AH0')).toEqual(['|EH K', 'S T R|AH']);
});

test('a pause inside a Word interval is no part of its syllable', () => {
  const take = takeOf(
    grid({ Phon: rowsFrom('n i3 sp1 h ao3', 0.125), Word: ['0 0.375 "你2，"', '0.375 0.625 "好4。"'] }),
  );
  expect(take.speech.syllables).toMatchObject([
    { text: '你', punctuation: '，', end: 0.25, pauseAfterSec: 0.125, breakAfter: '2' },
    { text: '好', breakAfter: '4' },
  ]);
});

test('a digit after every character is its tone, not a break', () => {
  expect(speechOf({ Word: rowsFrom('你3 好3 中1 国2 人2 吗5', 0.25) }).breakForm).toBeUndefined();
});

test('a ToBI break just after a word belongs to it, and phrases end at 3', () => {
  const take = takeOf(
    grid({ words: rowsFrom('we know it well', 0.25), breaks: ['0.26 "2"', '0.5 "3-"', '0.75 "1"', '1 "4"'] }),
  );
  expect(breaksOf(take)).toEqual(['2', '3-', '1', '4']);
  expect(take.speech.phrases.map(({ text }) => text)).toEqual(['we know', 'it well']);
});

test('"silence" is a word only where it is spoken', () => {
  const wordsOver = (phones) =>
    speechOf({ words: rowsFrom('le silence', 0.25), phones: rowsFrom(phones, 0.125) }).words.length;
  expect([wordsOver('l @ s i'), wordsOver('l @ _ _')]).toEqual([2, 1]);
});

test('a speaker tier shares out the words', () => {
  const data = readGrid(
    grid({ words: rowsFrom('oui non bon si', 0.25), locuteur: rowsFrom('A B A-B A', 0.25) }),
  );
  const speeches = buildSpeeches(data, inferLayout(data, {}), {});
  expect(speeches.map(({ speaker, words }) => [speaker, ...words.map(({ text }) => text)])).toEqual([
    ['A', 'oui', 'bon', 'si'],
    ['B', 'non'],
  ]);
});

test('any grid gives units that are in order and point at each other', () => {
  const label = fc.constantFrom(
    ...'|sil|spn|n|i3|h|ao3|AH0|T|ma1|你|好2|你好#1|这儿，|cat|silence|1|#3|H*|S|0'.split('|'),
  );
  const intervals = fc.array(
    fc.tuple(fc.constantFrom(0, 0, 0, 0.125), fc.constantFrom(0, 0.125, 0.25, 1), label),
    { minLength: 1, maxLength: 12 },
  );
  const name = fc.constantFrom(
    'words',
    'phones',
    'syllables',
    'breaks',
    'prom',
    'phrases',
    'PW',
    'speaker',
    'A - words',
    'x',
    '',
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(name, intervals), { minLength: 1, maxLength: 4 }), (tiers) => {
      const rows = (items, time = 0) =>
        items.map(([gap, sec, text]) => `${(time += gap)} ${(time += sec)} "${text}"`);
      const data = readGrid(grid(tiers.map(([own, items]) => [own, rows(items)])));
      for (const { syllables, words, phones, breakForm } of buildSpeeches(data, inferLayout(data, {}), {})) {
        syllables.forEach((syllable, index) => {
          const { source, word, pauseAfterSec, breakAfter } = syllable;
          expect(syllable.start).toBeGreaterThanOrEqual(syllables[index - 1]?.start ?? 0);
          expect(pauseAfterSec).toBeGreaterThanOrEqual(0);
          expect(data.tiers[source.tier].labels[source.item]).toBeDefined();
          expect(breakAfter === undefined).toBe(breakForm === undefined);
          expect(
            phones.slice(syllable.phones.from, syllable.phones.to).every((phone) => phone.syllable === index),
          ).toBe(true);
          expect(word < 0 || (words[word].syllables.from <= index && index < words[word].syllables.to)).toBe(
            true,
          );
        });
      }
    }),
    { numRuns: 400 },
  );
});

test('a label is its body, its mark and its tail', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'你儿a#12，。“ ') }), (label) => {
      const { body, mark, tail, level } = readWritten(label);
      expect(body + mark + tail).toBe(label);
      expect(mark.slice(-1)).toBe(level);
    }),
    { numRuns: 500 },
  );
});

test('a changed tone is read back, in digits and in diacritics', () => {
  const finals = fc.constantFrom(...FINALS.filter((final) => !/^ii|^v/.test(final)));
  fc.assert(
    fc.property(finals, fc.integer({ min: 1, max: 4 }), fc.boolean(), (final, tone, isMarked) => {
      const label = MANDARIN_TONES.notation.write(
        isMarked ? `l${final}` : `l${final}5`,
        String(tone),
        isMarked ? ['mā'] : [],
      );
      expect(readPinyin(label)).toEqual({ initial: 'l', final, tone });
      expect(/\d/.test(label)).toBe(!isMarked);
    }),
  );
});

test('lengthening is measured against units of the same kind, in any unit of time', () => {
  fc.assert(
    fc.property(
      fc.double({ min: -3, max: 1, noNaN: true }),
      fc.double({ min: 0, max: 1, noNaN: true }),
      (base, longer) => {
        const unit = (name, extra = 0) => ({
          logSec: base + (name === 'a' ? longer : 0) + extra,
          factors: [name],
        });
        const norms = fitDurations(Array.from({ length: 600 }, (_, at) => unit(at % 2 ? 'a' : 't')));
        expect(lengthening(norms, unit('a'))).toBeCloseTo(0, 1);
        expect(lengthening(norms, unit('t', 0.4))).toBeCloseTo(0.4, 1);
      },
    ),
    { numRuns: 20 },
  );
});
