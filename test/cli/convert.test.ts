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
