import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { grid, tier } from '../support/grids';
import { tempFolder } from '../support/temp';

test('a grid goes through all four forms and comes back as Praat saves it', () => {
  const text = grid({ words: ['0 1.5 "中"', '1.5 3 "say ""hi"""'], tones: ['1e-05 "H*"'] });
  const cwd = tempFolder({ 'a.TEXTGRID': text.replaceAll('\n', '\r\n') });
  for (const form of ['short', 'binary', 'chronological', 'long'])
    expect(intona(['convert', 'a.TEXTGRID', '--to', form, '--out', 'a.TEXTGRID'], { cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, 'a.TEXTGRID'))).toEqual(Buffer.from(`\ufeff${text}`, 'utf16le').swap16());
});

test('JSON has every item, and other forms are refused where Praat would drop one', () => {
  const cwd = tempFolder({ 'a.TextGrid': tier('0 1 "a"', '1 1 "sp"', '1 2 "ai"') });
  const items = [
    [0, 1, 'a'],
    [1, 1, 'sp'],
    [1, 2, 'ai'],
  ];
  expect(intona(['convert', 'a.TextGrid', '--to', 'json'], { cwd }).json()).toEqual({
    xmin: 0,
    xmax: 2,
    tiers: [{ class: 'IntervalTier', name: 'words', xmin: 0, xmax: 2, items }],
  });
  expect(intona(['convert', 'a.TextGrid', '--to', 'short'], { cwd })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('a.TextGrid:21: This interval has no length'),
  });
});

test.each([
  ['comments', Buffer.from(`${tier('0 1 "a"')}! checked on Monday\n`), 'checked on Monday'],
  ['a guessed encoding', Buffer.from(tier('0 1 "\xd6\xd0"'), 'latin1'), '"encoding" in intona.json'],
])('a file is not replaced at the cost of %s', (_, bytes, cause) => {
  const cwd = tempFolder({ 'a.TextGrid': bytes });
  const run = intona(['convert', 'a.TextGrid', '--to', 'short', '--out', 'a.TextGrid'], { cwd });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(cwd, 'a.TextGrid'))).toEqual(bytes);
});

test("a folder's label files become grids in the same subfolders, and one that fails is named", () => {
  const cwd = tempFolder({
    'lab/anna/a b.lab': '0 10000000 sil\n10000000 20000000 a\n',
    'lab/bob/a b.lab': '0 30000000 i\n',
    'lab/bob/broken.lab': '0 later i\n',
    'lab/notes.txt': 'no labels',
  });
  const run = intona(['convert', 'lab', '--from', 'htk', '--to', 'json', '--out', 'out'], { cwd });
  const itemsIn = (speaker) =>
    JSON.parse(readFileSync(join(cwd, 'out', speaker, 'a b.json'), 'utf8')).tiers[0].items;
  expect([itemsIn('anna').length, itemsIn('bob')]).toEqual([2, [[0, 3, 'i']]]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('broken.lab:1') });
  expect(intona(['convert', 'lab', '--to', 'long', '--out', 'out'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--from'),
  });
});

test("converting a folder replaces neither a person's grid nor its own output", () => {
  const mine = tier('0 1 "mine"');
  const cwd = tempFolder({
    'a.phn': '0 16000 aa\n',
    'a.TextGrid': mine,
    'b.phn': '0 16000 iy\n',
    'b.wrd': '0 16000 e\n',
  });
  const convert = (...more) =>
    intona(['convert', '.', '--from', 'timit', '--to', 'long', '--out', '.', ...more], { cwd });
  expect(convert()).toMatchObject({ status: 1, stderr: expect.stringContaining('a.TextGrid exists') });
  expect(readFileSync(join(cwd, 'a.TextGrid'), 'utf8')).toBe(mine);
  expect(convert('--force').stderr).toContain('b.TextGrid was just made from b.phn');
  expect(readFileSync(join(cwd, 'b.TextGrid'), 'utf8')).toContain('"iy"');
});
