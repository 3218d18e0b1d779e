import { beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { filesOf, tempFolder } from '../support/temp';

let cwd: string, cache: string;
beforeAll(() => {
  [cwd, cache] = [tempFolder(filesOf(synthesiseCorpus({ files: 24 }))), tempFolder()];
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
