import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heldBy, holderOf } from '../../../server/src/service/search/track';
import { grid, tier } from '../../support/grids';
import { corpusOf, DIALOGUE, find, labelsFound, TOBI, TUNES } from './support';

function finds(files: Record<string, string>, cases: Record<string, string>) {
  test.each(Object.entries(cases))('%s finds %s', async (query, labels) =>
    expect((await labelsFound(corpusOf(files), query)).map((label) => label || '_').join(' ')).toBe(labels),
  );
}

describe('with a tier for each speaker', () =>
  finds(
    { 'a.TextGrid': DIALOGUE },
    {
      'tier:words': 'so well yes sil no sp well',
      'tier:Word is:speech speaker:b': 'no well',
      'tier:"A - words" is:pause': '_ _ sil',
      'tier:"B - words" ""': '_ _',
      '!tier:words /^[so]$/': 's o o',
      'tier:words dur=200ms': 'so',
      'tier:words dur>=0.5s': 'sil well',
      'tier:words start>=1s end<1.5s': 'yes',
      'tier:words pause-after>200ms': 'well yes well',
      'tier:words pause-after>200ms speaker:B': 'well',
      'tier:words pause-before=100ms': 'so well',
      'tier:words pause-after=0': 'so',
      'tier:words next:sil': 'yes',
      'tier:words prev2:no': 'well',
      'tier:words has.phones:o': 'so no',
      'tier:phones in.words:well': 'e v',
      'tier:phones last.words !first.words': 'o o',
      'tier:words next.phones:e': 'so',
      'tier:phrases speaker:A': 'so well yes',
    },
  ));

describe('with point tiers', () =>
  finds(
    { 'a.TextGrid': TOBI },
    {
      'tier:words has.tones:/\\*/': 'Marianna marmalade',
      'tier:words !has.tones': 'the',
      'tier:words has.breaks:/^[34]/': 'made marmalade',
      'tier:tones in.words:made': 'L-',
      'tier:tones in.breaks:4': 'L-L%',
      'tier:breaks pause-after>0': '3-',
      'tier:words first.phrases:two': 'the',
      'tier:words last.phrases': 'made marmalade',
      'tier:tones prev:L- next:L-L%': '!H*',
      'tier:words next.tones:!H*': 'made the',
    },
  ));

describe('with a speaker tier, or with folders', () =>
  finds(
    {
      'x/1.TextGrid': grid({ words: ['0 1 "oui"', '1 2 "non"'], locuteur: ['0 1 "L1"', '1 2 "L2"'] }),
      'ann/2.TextGrid': tier('0 1 "si"'),
      'ann/12.TextGrid': tier('0 1 "ja"'),
    },
    {
      'tier:words speaker:L2': 'non',
      'speaker:ann': 'ja si',
      'file:2': 'si',
      'file:ann/ !file:2.TextGrid': 'ja',
    },
  ));

describe('where a pause lies inside the word before it', () =>
  finds(
    {
      'a.TextGrid': grid({
        Phon: ['0 0.2 "m"', '0.2 0.4 "a1"', '0.4 0.7 "sp1"', '0.7 1 "a1"'],
        Word: ['0 0.7 "妈3，"', '0.7 1 "啊4。"'],
      }),
    },
    { 'tier:Word pause-after=300ms': '妈3，', 啊: '啊4。' },
  ));

describe('by melody', () =>
  finds(
    { ...TUNES, 'tunes.melody': '$fall = [C-Z]\n$hat = [c-z] =? $fall\n' },
    {
      'melody:"[c-z] =? [C-Z]"': 'hat',
      'melody:$fall': 'hat drop',
      '!melody:$hat': 'flat drop',
      'melody:^=$': 'flat',
      'f0-range>5st f0<200Hz': 'drop',
    },
  ));

test.each([
  ['tier:tones', /No file has a tier "tones". The tiers are "A - words", "A - phones"/],
  ['!has.tones', /No file has a tier "tones"/],
  ['speaker:C', /No file has a speaker "C". The speakers are "A", "B"/],
  ['file:b', /names like a.TextGrid/],
  ['melody:b', /need a recording/],
  ['melody:$hat', /No .melody file of the corpus defines \$hat/],
  ['melody:"[b-"', /The melody pattern cannot be used/],
])('%s is refused', (query, message) =>
  expect(find(corpusOf({ 'a.TextGrid': DIALOGUE }), query)).rejects.toThrow(message),
);

test('two files that disagree on a pattern are named', async () => {
  const corpus = corpusOf({ ...TUNES, 'a.melody': '$x = b', 'b.melody': '$x = B' });
  await expect(find(corpus, 'melody:$x')).rejects.toThrow('a.melody and b.melody define $x differently');
});

test('a runaway regular expression is stopped, and the next search works', async () => {
  const corpus = corpusOf({ 'a.TextGrid': tier(`0 1 "${'a'.repeat(60)}!"`) });
  await expect(find(corpus, '/^(a+)+$/')).rejects.toThrow('takes too long');
  expect(await labelsFound(corpus, '/^a+!$/')).toHaveLength(1);
});

test('files that are unreadable, faulty, silent or without the tier are named', async () => {
  const corpus = corpusOf({
    ...TUNES,
    'empty.TextGrid': '',
    'cut.TextGrid': tier('0 1 "x"', '1 2 "y"').slice(0, -40),
    'other.TextGrid': grid({ notes: ['0.5 "x"'] }),
  });
  const { failures, notes } = await find(corpus, 'tier:words melody:F');
  expect(failures.map(({ path, cause }) => `${corpus.nameOf(path)} ${cause}`)).toEqual([
    expect.stringMatching(/^cut.TextGrid It has a fault/),
    expect.stringMatching(/^empty.TextGrid It was left out/),
    expect.stringMatching(/^cut.TextGrid No recording/),
  ]);
  expect(notes).toEqual(['The tier is missing from 1 file (other.TextGrid).']);
});

test('results follow the disk and the editor without being told', async () => {
  const corpus = corpusOf({ 'a.TextGrid': tier('0 1 "old"'), 'b.TextGrid': tier('0 1 "gone"') });
  const path = join(corpus.roots[0], 'a.TextGrid');
  expect(await labelsFound(corpus, '')).toEqual(['old', 'gone']);
  writeFileSync(path, tier('0 1 "saved"'));
  rmSync(join(corpus.roots[0], 'b.TextGrid'));
  expect(await labelsFound(corpus, '')).toEqual(['saved']);
  corpus.setOpen(path, () => tier('0 1 "typed"'));
  expect(await labelsFound(corpus, '')).toEqual(['typed']);
  corpus.setClosed(path);
  expect(await labelsFound(corpus, '')).toEqual(['saved']);
});

test('a sample is even, repeatable, and a part of any larger one', async () => {
  const words = (file: number) =>
    tier(...Array.from({ length: 100 }, (_, at) => `${at} ${at + 1} "${100 * file + at}"`));
  const corpus = corpusOf(Object.fromEntries([0, 1, 2, 3].map((file) => [`${file}.TextGrid`, words(file)])));
  const small = await labelsFound(corpus, 'sample:20');
  expect(small).toHaveLength(20);
  expect(await labelsFound(corpus, 'sample:50')).toEqual(expect.arrayContaining(small));
  const draws = new Array(400).fill(0);
  for (let seed = 1; seed <= 200; seed++)
    for (const label of await labelsFound(corpus, `sample:40 seed:${seed}`)) draws[label]++;
  // Chi-square with 399 degrees of freedom, scaled for drawing without replacement: 399 ± 28.
  expect(Math.abs(draws.reduce((total, count) => total + (count - 20) ** 2 / 18, 0) - 399)).toBeLessThan(100);
});

test('each interval or point is held by the one interval that is its holder', () => {
  const edges = fc
    .uniqueArray(fc.integer({ min: 1, max: 59 }), { maxLength: 12 })
    .map((all) => [0, ...all.sort((a, b) => a - b), 60].map((edge) => edge / 4));
  const timeline = (times: number[], isPoint: boolean) =>
    isPoint ? { starts: times, ends: times } : { starts: times.slice(0, -1), ends: times.slice(1) };
  fc.assert(
    fc.property(edges, edges, fc.boolean(), (outerEdges, innerEdges, isPoint) => {
      const [outer, inner] = [timeline(outerEdges, false), timeline(innerEdges, isPoint)];
      const holders = outer.starts.flatMap((start, at) => {
        const { from, to } = heldBy(inner, { start, end: outer.ends[at] });
        return Array(to - from).fill(at);
      });
      expect(inner.starts.map((start, at) => holderOf(outer, { start, end: inner.ends[at] }))).toEqual(
        holders,
      );
    }),
  );
});
