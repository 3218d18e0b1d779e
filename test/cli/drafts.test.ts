import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { Annotation } from '../../server/src/corpus/annotation';
import { adoptionChanges } from '../../server/src/service/drafts';
import { synthesiseAccents, synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { breaksOf, FORMS, gridInForm, takeOf } from '../support/breaks';
import { intona } from '../support/cli';
import { grid, rowsOf } from '../support/grids';
import { tempFolder } from '../support/temp';

const corpus = synthesiseCorpus({ files: 32, speakers: 1 });
const grids = corpus.map((file) => file.grid());
const UNLABELLED = [30, 31];
const shareAlike = (a, b) => a.filter((value, at) => value === b[at]).length / b.length;

/** Drafts and adopts labels for the last files, and gives what the commands said and the first such grid. */
function draftAndAdopt(kind: string, labelled: (at: number) => string, unlabelled: (at: number) => string) {
  const textOf = (at: number) => (UNLABELLED.includes(at) ? unlabelled : labelled)(at);
  const cwd = tempFolder(Object.fromEntries(grids.map((_grid, at) => [`${at}.TextGrid`, textOf(at)])));
  const read = (at: number) => readFileSync(join(cwd, `${at}.TextGrid`), 'utf8');
  const listed = intona(['draft', kind, '.', '--format', 'json'], { cwd }).json();
  const drafted = readGrid(read(30));
  expect(intona(['adopt', '.', '--format', 'json'], { cwd }).json()).toEqual({ files: 2 });
  expect(read(0)).toBe(labelled(0));
  return { cwd, listed, drafted, adopted: read(30) };
}

test.each(FORMS)('breaks are drafted and adopted in the form "%s"', (form) => {
  const textOf = (at: number, isLabelled = true) => {
    const syllables = takeOf(grids[at]).speech.syllables.map(
      ({ text, initial, final, tone, start, end, breakAfter }) => ({
        ...{ character: text, pinyin: `${initial}${final}${tone.value}`, start, end },
        level: Math.min(3, Number(breakAfter)),
      }),
    );
    const text = gridInForm(syllables, form);
    if (isLabelled) return text;
    const whole = readGrid(text.replace(/(?<=\p{Script=Han})#?\d/gu, ''));
    return writeGrid({ start: whole.start, end: whole.end, tiers: whole.tiers.slice(0, 2) }, 'long');
  };
  const { adopted } = draftAndAdopt('break', textOf, (at) => textOf(at, false));
  const [take, truth] = [takeOf(adopted), takeOf(textOf(30))];
  expect(take.grid.tiers.map(({ name }) => name)).toEqual(truth.grid.tiers.map(({ name }) => name));
  expect(take.speech.breakForm).toEqual(truth.speech.breakForm);
  expect(shareAlike(breaksOf(take), breaksOf(truth))).toBeGreaterThan(0.8);
});

test('tones are adopted into finals and syllables, least certain file first, and are not drafted again', () => {
  const textOf = (at: number) => writeGrid(grids[at], 'long');
  const toneless = (at: number) => textOf(at).replace(/(?<=[a-z])[1-5]"/g, '"');
  const { cwd, listed, drafted, adopted } = draftAndAdopt('tone', textOf, toneless);
  expect(listed.map(({ file }) => file).sort()).toEqual(['30.TextGrid', '31.TextGrid']);
  expect(listed[0].certainty).toBeLessThanOrEqual(listed[1].certainty);
  expect(drafted.tiers.map(({ name }) => name)).toContain('draft phones');
  expect(adopted.replace(/(?<=[a-z])[1-5]"/g, '"')).toBe(toneless(30));
  for (const tier of [1, 2])
    expect(shareAlike(readGrid(adopted).tiers[tier].labels, grids[30].tiers[tier].labels)).toBeGreaterThan(
      0.85,
    );
  expect(intona(['draft', 'tone', '.'], { cwd }).stderr).toContain('has tone labels already');
});

test("prominence is drafted in the corpus's labels, on syllables, and a draft of labelled speech is not adopted", () => {
  const textOf = (at: number, tierCount = 5) =>
    writeGrid({ ...grids[at], tiers: grids[at].tiers.slice(0, tierCount) }, 'long');
  const { cwd, adopted } = draftAndAdopt('prominence', textOf, (at) => textOf(at, 4));
  const [own, truth] = [readGrid(adopted).tiers[4], grids[30].tiers[4]];
  expect([own.name, [...own.starts], new Set(own.labels)]).toEqual([
    truth.name,
    [...truth.starts],
    new Set(truth.labels),
  ]);

  writeFileSync(join(cwd, '30.TextGrid'), textOf(30));
  intona(['train', 'prominence', '.', '--out', 'model'], { cwd });
  intona(['predict', 'prominence', '30.TextGrid', '--model', 'model', '--draft'], { cwd });
  const run = intona(['adopt', '30.TextGrid'], { cwd });
  expect([run.status, run.stderr]).toEqual([
    2,
    expect.stringMatching(/left as it is: its tier "prominence" has "[S0]"/),
  ]);
});

test('a file in another language gets no draft', () => {
  const english = synthesiseAccents({ files: 12 }).map((file, at) => [
    `en${at}.TextGrid`,
    writeGrid(file.grid(), 'long'),
  ]);
  const mandarin = grids.map((own, at) => [
    `${at}.TextGrid`,
    writeGrid({ ...own, tiers: own.tiers.slice(0, at > 0 ? 5 : 3) }, 'long'),
  ]);
  const cwd = tempFolder(Object.fromEntries([...mandarin, ...english]));
  expect(intona(['draft', 'break', '.', '--format', 'json'], { cwd }).json()).toMatchObject([
    { file: '0.TextGrid' },
  ]);
});

test.each([[[]], [['--discard']]])(
  "a tier of somebody's own whose name begins with draft stays: adopt %j",
  (more) => {
    const own = grid({ words: ['0 2 "a"'], 'Draft translation': ['0 2 "a day of work"'] });
    const cwd = tempFolder({ 'a.TextGrid': own });
    expect(intona(['adopt', '.', '--format', 'json', ...more], { cwd }).json()).toEqual({ files: 0 });
    expect(readFileSync(join(cwd, 'a.TextGrid'), 'utf8')).toBe(own);
  },
);

describe('adopting', () => {
  const adopt = (tiers) => {
    const before = Annotation.ofText('a.TextGrid', grid(tiers), {});
    return readGrid(applyEdits(before.text, before.editsFor(adoptionChanges(before)))).tiers.map(rowsOf);
  };

  test('fills the blank part of a tier that is half done', () => {
    const half = {
      accent: ['0 1 "H*"', '1 4 ""'],
      'draft accent': ['0 2 ""', '2 3 "L*"', '3 3.99 "H*"', '3.99 4 ""'],
      'draft accent probability': ['0 4 ""'],
    };
    expect(adopt(half)).toEqual([
      [
        [0, 1, 'H*'],
        [1, 2, ''],
        [2, 3, 'L*'],
        [3, 4, 'H*'],
      ],
    ]);
  });

  test.each([
    ['H*', 'L+H*'],
    ['H*', '!H*'],
    ['all', 'fall'],
    ['L', 'LH'],
    ['cluster 1', 'cluster 12'],
  ])('never puts a longer category in place of %s', (written, drafted) => {
    const tiers = {
      x: [`0 1 "${written}"`],
      'draft x': [`0 1 "${drafted}"`],
      'draft x probability': ['0 1 "0.9"'],
    };
    expect(() => adopt(tiers)).toThrow('already');
  });

  test.each(['a_1', 'a_H'])('puts the tone of %s on its vowel', (label) => {
    const draft = { 'draft phones': [`0 1 "${label}"`], 'draft phones probability': ['0 1 ""'] };
    expect(adopt({ phones: ['0 1 "a"'], ...draft })).toEqual([[[0, 1, label]]]);
  });

  test('follows a boundary that has moved since, and refuses a label that has changed', () => {
    const draft = { 'draft phones': ['0 1 ""', '1 2 "á"'], 'draft phones probability': ['0 2 ""'] };
    expect(adopt({ phones: ['0 1.2 "m"', '1.2 2 "a"'], ...draft })).toEqual([
      [
        [0, 1.2, 'm'],
        [1.2, 2, 'á'],
      ],
    ]);
    expect(() => adopt({ phones: ['0 1 "m"', '1 2 "o"'], ...draft })).toThrow('has "o" at 1.000 s already');
  });
});

test('a draft label with the probability 0 is the least certain, and one without any is certain', () => {
  const text = grid({
    'draft x': ['0 1 "a"', '1 2 "b"', '2 3 "c"'],
    'draft x probability': ['0 1 "0.4"', '1 2 ""', '2 3 "0"'],
  });
  const { stdout } = intona(['adopt', '--list', '--format', 'json', tempFolder({ 'a.TextGrid': text })]);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      certainty: 0.467,
      doubts: [
        { label: 'c', probability: 0 },
        { label: 'a', probability: 0.4 },
        { label: 'b', probability: 1 },
      ],
    },
  ]);
});
