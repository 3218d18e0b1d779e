import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGridFile } from '../../server/src/textgrid/file';
import { intona } from '../support/cli';
import { contentOf } from '../support/grids';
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

test('align --draft adds tiers beside the old ones, and names a file that it cannot align', () => {
  const folder = tempFolder(contents);
  rmSync(join(folder, `${files[0].stem}.wav`));
  const run = intona(['align', '.', '--draft'], { cwd: folder });
  expect(run.status).toBe(2);
  expect(run.stderr).toContain('001.TextGrid was not aligned: it has no usable recording');
  const { tiers } = contentOf(gridAt(folder, NAME));
  expect(tiers.slice(0, 5)).toEqual(contentOf(late.grid()).tiers);
  expect(tiers.slice(5).map(({ name }) => name)).toEqual(
    tiers.slice(0, 5).map(({ name }) => `draft aligned ${name}`),
  );
});

test.each([
  ['tone', ['Table 2', 'Table 3', 'Figure 1'], 'Tone accuracy (%)', 'CDTM'],
  ['break', ['Table 4', 'Table 5'], 'Word accuracy', 'CDPM'],
])("evaluate %s prints the paper's tables, at matched sizes", (labels, titles, column, suited) => {
  const tables = intona(['evaluate', labels, '.', '--format', 'json'], { cwd, cache }).json();
  const found = titles.map((name) => tables.find(({ title }) => title.includes(name)));
  expect(found).not.toContain(undefined);
  const { rows, columns } = found[0];
  expect(rows.map(([name]) => name).sort()).toEqual(['CDPM', 'CDPhM', 'CDTM']);
  const sizes = rows.map((row) => row[1]);
  expect(Math.max(...sizes) / Math.min(...sizes)).toBeLessThan(1.1);
  expect(rows.find(([name]) => name === suited)[columns.indexOf(column)]).toBeGreaterThan(65);
});
