import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIALOGUE, recordsOf, TUNES } from '../service/search/support';
import { intona } from '../support/cli';
import { tier } from '../support/grids';
import { tempFolder } from '../support/temp';

const STORED = {
  'utf16.TextGrid': (label) =>
    Buffer.from(`\ufeff${tier(`0 1.50 "${label}"`, '1.50 2 "ɔ"').replaceAll('\n', '\r\n')}`, 'utf16le'),
  'latin1.TextGrid': (label) => Buffer.from(tier(`0 1e0 "${label} "`, '1 2 "é"'), 'latin1'),
};
const filesWith = (label: string) =>
  Object.fromEntries(Object.entries(STORED).map(([name, bytesOf]) => [name, bytesOf(label)]));
const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

test('find lists results, and names a file that it could not read', () => {
  const cwd = tempFolder({ 'a.TextGrid': DIALOGUE, 'b.TextGrid': 'no grid' });
  const run = intona(['find', 'tier:words pause-after>200ms speaker:B', '.'], { cwd });
  expect(run.stdout).toBe('a.TextGrid\t1.000\t1.500\tB - words\tB\tsp [well]\n');
  expect(run.stderr).toMatch(/^b.TextGrid: It .*\n1 result in 1 file\n$/s);
  expect(run.status).toBe(1);
});

test('find measures melodies in workers', () => {
  const cwd = tempFolder({
    ...TUNES,
    'b.TextGrid': TUNES['a.TextGrid'],
    'b.PitchTier': TUNES['a.PitchTier'],
    'mine.txt': '$hat = [c-z] [C-Z]',
  });
  const found = intona(['find', 'melody:$hat', '.', '--patterns', 'mine.txt', '--format', 'json'], {
    cwd,
  }).json();
  expect(found).toMatchObject(
    ['a', 'b'].map((stem) => ({ file: `${stem}.TextGrid`, start: 0, end: 0.6, label: 'hat', melody: 'fF' })),
  );
});

test('a replacement is previewed, written byte for byte, and undone', () => {
  const options = { cwd: tempFolder(filesWith('L**H')), cache: tempFolder() };
  const replace = ['find', 'L**H', '.', '--replace', 'L*+H'];
  expect(intona(replace, options).stdout).toContain('"L**H " -> "L*+H "');
  expect(filesIn(options.cwd)).toEqual(filesWith('L**H'));
  expect(intona([...replace, '--write'], options).stderr).toContain('Changed 2 labels in 2 files');
  expect(filesIn(options.cwd)).toEqual(filesWith('L*+H'));

  writeFileSync(join(options.cwd, 'latin1.TextGrid'), 'newer work');
  expect(intona(['find', '--undo', '.'], options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('latin1.TextGrid: It has changed'),
  });
  expect(filesIn(options.cwd)).toEqual({
    ...filesWith('L**H'),
    'latin1.TextGrid': Buffer.from('newer work'),
  });
});

test.each([
  [['find', 'x', '.', '--replace', 'ɑ', '--write'], /Nothing was replaced, because of latin1.TextGrid/],
  [['find', '/(x)/', '.', '--replace', '$2', '--write'], /no group \$2/],
  [['find', 'x dur>1', '.', '--replace', 'y', '--write'], /ms or s/],
  [['export', '.', '--out', 'utf16.TextGrid'], /would be replaced/],
  [['export', '.', '--tier', 'tones', '--out', 'x.csv'], /No file has a tier "tones"/],
])('%j changes nothing', (args, message) => {
  const cwd = tempFolder(filesWith('x'));
  expect(intona(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(filesIn(cwd)).toEqual(filesWith('x'));
});

test('export gives a file a byte order mark, and a pipe none', () => {
  const cwd = tempFolder(TUNES);
  const { stdout, status } = intona(['export', '.', '--tier', 'words', '--query', 'dur>0.5s'], { cwd });
  expect([status, recordsOf(stdout)]).toMatchObject([
    0,
    [{ file: 'a.TextGrid', label: 'hat', melody: 'fF' }],
  ]);
  intona(['export', '.', '--query', 'dur>0.5s', '--out', 'out/t.csv'], { cwd });
  expect(readFileSync(join(cwd, 'out/t.csv'), 'utf8')).toBe(`\ufeff${stdout}`);
  expect(readdirSync(join(cwd, 'out'))).toEqual(['t.csv']);
});

test('report has a row for every file, and lists the faulty ones', () => {
  const cwd = tempFolder({
    'good.TextGrid': tier('0 1 "a"'),
    'gap.TextGrid': tier('0 1 "a"', '1.5 2 "b"'),
    'bad.TextGrid': 'x',
  });
  const { stdout, status } = intona(['report', '.', '--no-models', '--exclude', 'skip.txt'], { cwd });
  expect(recordsOf(stdout)).toMatchObject([
    { id: 'bad', status: 'error', errors: '1' },
    { id: 'gap', status: 'warning', rules: 'interval-gap', details: expect.stringContaining('500 ms') },
    { id: 'good', status: 'ok', highest_suspicion: '' },
  ]);
  expect([status, readFileSync(join(cwd, 'skip.txt'), 'utf8')]).toEqual([1, 'bad\ngap\n']);
});
