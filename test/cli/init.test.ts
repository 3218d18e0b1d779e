import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../../server/src/corpus/config-file';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';

const aligned = (speaker: string) =>
  grid({
    [`${speaker} - words`]: ['0 1 "a"', '1 2 ""'],
    [`${speaker} - phones`]: ['0 1 "AH0"', '1 2 "sil"'],
  });

test('init writes what was inferred on top of the settings above, and never replaces a file', () => {
  const cwd = tempFolder({
    'intona.json': '{"rules": {"interval-gap": "off"}}',
    'talks/a.TextGrid': aligned('Ann'),
    'talks/b.TextGrid': aligned('Bob'),
  });
  expect(intona(['init', 'talks', '--allowed-labels'], { cwd }).status).toBe(0);
  expect(parseConfig(readFileSync(join(cwd, 'talks/intona.json'), 'utf8')).config).toEqual({
    tiers: { words: 'words', phones: 'phones' },
    labels: { pause: ['sil'], allowed: { phones: ['AH0', 'sil'] } },
    profiles: ['mfa'],
    rules: { 'interval-gap': 'off' },
  });
  expect(intona(['init', 'talks'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('exists'),
  });
});

test('profiles are left to detection where grids differ', () => {
  const cwd = tempFolder({ 'a.TextGrid': aligned('Ann'), 'b.TextGrid': grid({ tones: ['1 "H*"'] }) });
  const run = intona(['init', '--print'], { cwd });
  expect(run.json().profiles).toBeUndefined();
  expect(run.stderr).toContain('different profiles');
});
