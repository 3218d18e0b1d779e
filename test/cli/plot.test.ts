import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { synthesiseAccents, synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { filesOf, tempFolder } from '../support/temp';

const MARKUP = '<img src=x>';
let corpus: string;
let cache: string;

function plot(args: string[], out = 'chart.svg') {
  const path = join(tempFolder(), out);
  const { status, stderr } = intona(['plot', ...args, '--out', path], { cwd: corpus, cache });
  return { status, stderr, text: existsSync(path) ? readFileSync(path, 'utf8') : undefined };
}

beforeAll(() => {
  const phonesOnly = synthesiseCorpus({ files: 24, speakers: 1 }).map((file) => {
    const { tiers, ...domain } = file.grid();
    return { ...file, grid: () => ({ ...domain, tiers: tiers.filter(({ name }) => name === 'phones') }) };
  });
  [corpus, cache] = [tempFolder(filesOf(phonesOnly)), tempFolder()];
});

test.each([
  ['f0', 'F0 (Hz)'],
  ['neighbours', 'Similarity'],
  ['map', 't-SNE 1'],
  ['clusters', 'Silhouette'],
  ['patterns', 'Tone 4'],
  ['factors', 'LT: tone before'],
  ['confusion', 'Label in the corpus'],
])('%s needs only audio and toned phones', (chart, expected) => {
  const { status, stderr, text } = plot([chart, '.']);
  expect([status, stderr]).toEqual([0, '']);
  expect(text).toMatch(/^<svg/);
  expect(text).toContain(expected);
  expect(text).toMatch(/role-mark[^>]*><(path|text)/);
  expect(text).not.toMatch(/NaN|undefined/);
});

test('the means of the tones have their shapes', () => {
  const [header, ...rows] = plot(['patterns', '.'], 'means.csv').text.trim().split('\n');
  expect(header).toBe('tone,syllables,time_percent,mean_st,sd_st');
  const means = (tone) =>
    rows.filter((row) => row.startsWith(`Tone ${tone}`)).map((row) => +row.split(',')[3]);
  expect(means(2).at(-1) - Math.min(...means(2))).toBeGreaterThan(1.5);
  expect(Math.max(...means(4)) - means(4).at(-1)).toBeGreaterThan(3);
});

test('a typed phrase has six states a syllable, for each varied tone', () => {
  const { datasets, data } = JSON.parse(plot(['patterns', '.', '--phrase', 'ma* li4'], 'spec.json').text);
  expect((datasets?.[data.name] ?? data.values).length).toBe(4 * 2 * 6);
});

test('a PitchTier is drawn by its own points, within the stretch, and labels stay text', () => {
  const folder = tempFolder({
    'a.TextGrid': grid({ words: [`0 1 "${MARKUP}"`, '1 2 "=1+1"'] }),
    'a.PitchTier': '"ooTextFile"\n"PitchTier"\n0 2 4\n0.2 100\n0.6 150\n1.0 200\n1.4 120\n',
  });
  const args = ['f0', join(folder, 'a.TextGrid'), '--start', '0.5'];
  const rows = plot(args, 'a.csv').text.split('\n');
  expect(rows.filter((row) => row.startsWith('measured')).map((row) => row.split(',')[3])).toEqual([
    '150',
    '200',
    '120',
  ]);
  expect(rows.at(-2)).toContain("'=1+1");
  const { text } = plot(args);
  expect(text).toContain('&lt;img src=x&gt;');
  expect(Number(/width="(\d+)"/.exec(text)[1])).toBeLessThan(900);
});

test('a figure for a journal has its size in millimetres, and no title, key or letters', () => {
  const folder = tempFolder({
    'a.TextGrid': grid({ words: ['0 2 "ma"'] }),
    'a.PitchTier': '"ooTextFile"\n"PitchTier"\n0 2 3\n0.2 100\n0.6 150\n1.0 100\n',
  });
  const args = ['f0', join(folder, 'a.TextGrid'), '--width', '85', '--height', '70'];
  const parts = [/role-title-text[^]*a\.TextGrid/, /Dots: measured/, /letters_marks[^>]*><text/];
  const [whole, bare] = [[], ['--title', 'off', '--key', 'off', '--letters', 'off']].map(
    (more) => plot([...args, ...more]).text,
  );
  expect([whole, bare].map((svg) => parts.map((part) => part.test(svg)))).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
  // The panels shrink, and the lettering does not: a unit stays a 96th of an inch.
  for (const svg of [whole, bare])
    expect(svg).toMatch(/width="85mm" height="70mm" viewBox="0 0 32[12](\.\d+)? 26[45]/);
});

test.each([
  [['f0', '.', '--width', '25'], 'chart.svg', /needs at least \d+ mm of width/],
  [['f0', '.', '--tiers', 'nope'], 'chart.svg', /no tier "nope".*"phones"/],
  [['f0', '.', '--start', '900'], 'chart.svg', /Nothing lies from 900/],
  [['f0', '.', '--clusters', '3'], 'chart.svg', /--clusters has no effect/],
  [['f0', '.'], 'chart.pdf', /must end in \.svg/],
])('%j to %s is refused with the cause', (args, out, cause) => {
  const { status, stderr, text } = plot(args, out);
  expect([status, text]).toEqual([2, undefined]);
  expect(stderr).toMatch(cause);
});

test('without tones, confusions are those of a tier of categories, or of breaks, which need no audio', () => {
  const accents = tempFolder(filesOf(synthesiseAccents({ files: 30 })));
  expect(plot(['confusion', accents], 'accents.csv').text).toMatch(/,H\*,H\*,\d+,(9\d|100)/);
  expect(plot(['confusion', accents, '--labels', 'tier:other']).stderr).toContain('tier:accents');
  const breaks = tempFolder(filesOf(synthesiseCorpus({ files: 30 }), { withAudio: false }));
  expect(plot(['confusion', breaks, '--labels', 'break'], 'breaks.csv').text).toMatch(/,4,4,\d+,100/);
});
