import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { mean, sum } from '../../server/src/base/numbers';
import { writeEaf } from '../../server/src/formats/elan/write';
import { isCommonPause } from '../../server/src/prosody/labels';
import { onSyllableEdges } from '../../server/src/service/align/first-alignment';
import { encodeWav } from '../../server/src/signal/wav';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';
import { intona } from '../support/cli';
import { contentOf, rowsOf } from '../support/grids';
import { filesOf, tempFolder } from '../support/temp';

// The fourth file has a boundary that is 80 ms late.
const files = synthesiseCorpus({ files: 24, plantEvery: 1 });
const late = files[3];
const NAME = `${late.stem}.TextGrid`;
const clean = files.map((file) => (file === late ? file : { ...file, grid: file.trueGrid }));

let contents, cwd: string, cache: string;
beforeAll(() => {
  contents = filesOf(clean);
  [cwd, cache] = [tempFolder(contents), tempFolder()];
});

const gridAt = (...parts: string[]) => readGridFile(readFileSync(join(...parts))).grid;
const withoutTimes = (text: string) => text.replace(/(xmin|xmax|number) = \S+/g, '');

test('align --out moves a late boundary back, changes only times, and leaves the originals', () => {
  const out = tempFolder();
  const run = intona(['align', '.', '--out', out, '--format', 'json'], { cwd, cache });
  expect([run.status, run.json().length]).toEqual([0, files.length]);
  const item = late.grid().tiers[2].ends.indexOf(late.planted().start);
  const { tiers } = gridAt(out, NAME);
  expect(Math.abs(tiers[2].ends[item] - late.trueGrid().tiers[2].ends[item])).toBeLessThan(0.025);
  for (const tier of tiers) for (const end of tier.ends) expect(tiers[2].ends).toContain(end);
  expect(withoutTimes(readFileSync(join(out, NAME), 'utf8'))).toBe(withoutTimes(contents[NAME]));
  expect(readFileSync(join(cwd, NAME), 'utf8')).toBe(contents[NAME]);

  writeFileSync(join(out, NAME), 'mine');
  const again = intona(['align', '.', '--out', out], { cwd, cache });
  expect([again.status, readFileSync(join(out, NAME), 'utf8')]).toEqual([2, 'mine']);
  expect(again.stderr).toContain('exists, and would be replaced');
});

test('new phones take the edges of a syllable tier that they would just miss', () => {
  const wordsAndSyllables = clean.map((file) => ({
    ...file,
    grid: () => ({
      ...file.grid(),
      tiers: file.grid().tiers.filter(({ name }) => /words|syllables/.test(name)),
    }),
  }));
  const [folder, out] = [tempFolder(filesOf(wordsAndSyllables)), tempFolder()];
  intona(['align', '.', '--out', out], { cwd: folder, cache });
  expect(gridAt(out, NAME).tiers.map(({ name }) => name)).toEqual(['words', 'syllables', 'phones']);
  const { findings } = intona(['check', out, '--no-models', '--format', 'json']).json();
  expect(findings.filter(({ rule }) => rule === 'edge-misaligned')).toEqual([]);
});

test("a syllable edge that just misses its word's leaves the word's first phone its length", () => {
  const snapped = onSyllableEdges([1.012, 1.21, 1.5], { start: 1.003, end: 1.5 }, [103, 120]);
  expect([...snapped]).toEqual([[120, 1.21]]);
});

test('align --draft adds tiers beside the old ones, and names a file that it cannot align', () => {
  const folder = tempFolder(contents);
  rmSync(join(folder, `${files[0].stem}.wav`));
  const run = intona(['align', '.', '--draft'], { cwd: folder });
  expect(run.status).toBe(1);
  expect(run.stderr).toContain('001.TextGrid was not aligned: it has no usable recording');
  const { tiers } = contentOf(gridAt(folder, NAME));
  expect(tiers.slice(0, 5)).toEqual(contentOf(late.grid()).tiers);
  expect(tiers.slice(5).map(({ name }) => name)).toEqual(
    tiers.slice(0, 5).map(({ name }) => `draft aligned ${name}`),
  );
});

test('--out gets every file, even one that cannot be aligned, and --reach limits each move', () => {
  const [folder, out] = [
    tempFolder({
      ...contents,
      'broken.TextGrid': 'File type = "ooTextFile"',
      'mute.eaf': writeEaf(late.grid()).text,
    }),
    tempFolder(),
  ];
  const run = intona(['align', '.', '--out', out, '--reach', '0.03', '--format', 'json'], {
    cwd: folder,
    cache,
  });
  expect(run.stderr).toContain('broken.TextGrid was not aligned: it has a fault');
  expect(readFileSync(join(out, 'broken.TextGrid'), 'utf8')).toBe('File type = "ooTextFile"');
  expect(gridAt(out, 'mute.TextGrid').tiers[0].name).toBe(late.grid().tiers[0].name);
  const largest = Math.max(...run.json().map(({ largestShift }) => largestShift));
  expect(largest).toBeGreaterThan(0);
  expect(largest).toBeLessThanOrEqual(0.03);
});

describe('from transcripts', () => {
  const spoken = (grid, name: string) =>
    rowsOf(grid.tiers.find((tier) => tier.name === name)).filter((row) => !isCommonPause(row[2]));
  const textOf = (file, tier = 'words') => spoken(file.trueGrid(), tier).map((row) => row[2]);
  const withTranscripts = (textFor) =>
    Object.fromEntries(
      files.flatMap((file) => [
        [`${file.stem}.wav`, contents[`${file.stem}.wav`]],
        [`${file.stem}.lab`, textFor(file)],
      ]),
    );
  const phonesOf = (file, [start, end]: number[]) =>
    spoken(file.trueGrid(), 'phones')
      .filter((row) => row[0] >= start && row[1] <= end)
      .map((row) => row[2]);
  const dictionary = files.flatMap((file) =>
    spoken(file.trueGrid(), 'words').map((word) => `${word[2]}\t${phonesOf(file, word).join(' ')}`),
  );
  const shareWithin = (out: string, sec: number) =>
    mean(
      files.flatMap((file) => {
        const right = spoken(file.trueGrid(), 'words');
        return spoken(gridAt(out, `${file.stem}.TextGrid`), 'words').map(([start], at) =>
          Number(Math.abs(start - right[at][0]) < sec),
        );
      }),
    );

  test('Chinese characters need no dictionary', () => {
    const [folder, out] = [
      tempFolder(withTranscripts((file) => `${textOf(file).join(' ')}。\n`)),
      tempFolder(),
    ];
    const run = intona(['align', folder, '--out', out], { cache });
    expect([run.status, run.stderr]).toEqual([0, 'The phones come from what is known of mandarin.\n']);
    const grid = gridAt(out, NAME);
    expect(grid.tiers.map(({ name }) => name)).toEqual(['words', 'phones']);
    expect(
      spoken(grid, 'words')
        .map((row) => row[2])
        .join(' '),
    ).toBe(`${textOf(late).join(' ')}。`);
    expect(shareWithin(out, 0.03)).toBeGreaterThan(0.85);
    expect(intona(['check', '--no-models', out]).status).toBe(0);
  });

  test('each language of a corpus is read in its own way, and phones fill the words that are timed', () => {
    const grid = files[0].trueGrid();
    const words = grid.tiers.find(({ name }) => name === 'words');
    const lettered = { ...words, labels: words.labels.map((label) => (isCommonPause(label) ? label : 'ma')) };
    const folder = tempFolder({
      ...withTranscripts((file) => textOf(file).join(' ')),
      'timed.wav': contents[`${files[0].stem}.wav`],
      'timed.TextGrid': writeGrid({ ...grid, tiers: [lettered] }, 'long'),
    });
    const run = intona(['align', folder, '--in-place'], { cache });
    expect(run.stderr).toBe('The phones come from the letters of the words and what is known of mandarin.\n');
    const timed = gridAt(folder, 'timed.TextGrid');
    const starts = spoken(timed, 'phones').flatMap(([start, , label]) => (label === 'm' ? start : []));
    expect(starts).toEqual(spoken(timed, 'words').map(([start]) => start));
  });

  test('with a dictionary, what is missing and what failed is listed with its cause', () => {
    const [lacking] = textOf(late);
    const folder = tempFolder({
      ...withTranscripts((file) => textOf(file).join(' ')),
      'words.dict': dictionary.filter((line) => !line.startsWith(`${lacking}\t`)).join('\n'),
      'long.wav': contents[`${late.stem}.wav`],
      'long.txt': textOf(files[0]).join(' ').concat(' ').repeat(30),
      'mute.wav': encodeWav(new Float32Array(80_000), 16_000),
      'mute.lab': textOf(files[0]).join(' '),
      'untold.wav': contents[`${late.stem}.wav`],
      'unheard.lab': 'a',
      'timed.wav': contents[`${late.stem}.wav`],
      'timed.lab': '0 100 sil\n100 200 a\n',
    });
    const run = intona(['align', '.', '--in-place', '--dictionary', 'words.dict'], { cwd: folder, cache });
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(new RegExp(`The dictionary lacks 1 word:\n  ${lacking} \\(\\d+ times?\\)`));
    expect(run.stderr.match(/^\w+(?=\.TextGrid was not aligned)|(?<=not aligned: ).*/gm)).toEqual([
      ...['long', expect.stringContaining('is too short for its')],
      ...['mute', expect.stringContaining('holds no speech')],
      ...['timed', 'timed.lab holds times and labels, not a transcript'],
      ...['unheard', 'it has no usable recording'],
      ...['untold', 'no untold.lab or .txt lies beside untold.wav'],
    ]);
    expect(shareWithin(folder, 0.03)).toBeGreaterThan(0.85);
    expect(existsSync(join(folder, 'mute.TextGrid'))).toBe(false);
  });

  test("each speaker's utterances in a long recording get tiers of their own, and stay as they are", () => {
    const samples = files.map((file) => file.samples());
    const starts = samples.map((_own, at) => sum(samples.slice(0, at).map(({ length }) => length)) / 16_000);
    const end = sum(samples.map(({ length }) => length)) / 16_000;
    const tierOf = (name: string, parity: number) => ({
      ...{ kind: 'interval' as const, name, start: 0, end, starts, ends: [...starts.slice(1), end] },
      labels: files.map((file, at) => (at % 2 === parity ? textOf(file).join(' ') : '')),
    });
    const text = writeGrid({ start: 0, end, tiers: [tierOf('Ann', 0), tierOf('Bo', 1)] }, 'long');
    const wav = encodeWav(Float32Array.from(samples.flatMap((own) => [...own])), 16_000);
    const folder = tempFolder({ 'talk.TextGrid': text, 'talk.wav': wav });
    expect(intona(['align', folder, '--in-place']).status).toBe(0);
    const grid = gridAt(folder, 'talk.TextGrid');
    expect(grid.text.replace('size = 6', 'size = 2').startsWith(text)).toBe(true);
    expect(grid.tiers.slice(2).map(({ name }) => name)).toEqual([
      'Ann - words',
      'Ann - phones',
      'Bo - words',
      'Bo - phones',
    ]);
    const right = files.flatMap((file, at) =>
      at % 2 ? spoken(file.trueGrid(), 'words').map(([start]) => start + starts[at]) : [],
    );
    expect(
      mean(spoken(grid, 'Bo - words').map(([start], at) => Number(Math.abs(start - right[at]) < 0.03))),
    ).toBeGreaterThan(0.85);
  });
});
