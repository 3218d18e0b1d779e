import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { tier } from '../support/grids';
import { filesOf, tempFolder } from '../support/temp';

const SOUND = tier('0 0.40 "a"', '0.40 1 "b"');
const GAP = tier('0 0.40 "a"', '0.45 1 "b"');

function check(files, ...options) {
  const cwd = typeof files === 'string' ? files : tempFolder(files);
  const run = intona(['check', '.', '--format', 'json', ...options], { cwd });
  return { ...run, cwd, found: () => run.json().findings.map(({ file, rule }) => `${file} ${rule}`) };
}

test('a finding has its place, and the exit status says that there is one', () => {
  const run = check({ '语料 1/gap.TextGrid': GAP, 'sound.TextGrid': SOUND }, '--no-models');
  expect(run.status).toBe(1);
  expect(run.json()).toMatchObject({
    files: 2,
    findings: [
      {
        file: '语料 1/gap.TextGrid',
        line: 20,
        column: 20,
        rule: 'interval-gap',
        severity: 'warning',
        tier: 'words',
      },
    ],
  });
  expect(check({ 'sound.TextGrid': SOUND }).status).toBe(0);
});

test('the readable form shows the source line, with control characters made harmless', () => {
  const { stdout } = intona(['check', '--no-models', tempFolder({ 'x.TextGrid': tier('0 1 " 你\x1b[2J"') })]);
  expect(stdout).toContain('18 | text = " 你\\x1b[2J"');
  expect(stdout).toMatch(/Checked 1 file: .*1 warning/);
});

test('SARIF has the rule and a relative URI', () => {
  const [run] = check({ 'a b.TextGrid': GAP }, '--no-models', '--format', 'sarif').json().runs;
  expect(run.results).toMatchObject([
    {
      ruleId: 'interval-gap',
      level: 'warning',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'a%20b.TextGrid' } } }],
    },
  ]);
});

test('repeats of a rule are capped and counted', () => {
  const rows = Array.from({ length: 100 }, (_, index) => `${index} ${index + 0.5} "a"`);
  const { findings } = check({ 'x.TextGrid': tier(...rows) }, '--no-models').json();
  expect(findings).toHaveLength(20);
  expect(findings.at(-1).message).toContain('and 79 others in this file');
});

test('workers find what one thread does', () => {
  const files = Object.fromEntries(
    Array.from({ length: 320 }, (_, index) => [`${index}.TextGrid`, index === 7 ? GAP : SOUND]),
  );
  // The corpus's size is estimated from every seventh grid, so one long grid brings in the workers.
  files['0.TextGrid'] += '\n'.repeat(12_000_000);
  expect(check(files, '--no-models').found()).toEqual(['7.TextGrid interval-gap']);
});

test.each([
  [['check', 'nowhere'], 'There is no file or folder nowhere'],
  [['check', '.'], 'There is no TextGrid in'],
  [['check', '.', '--suspects', 'many'], 'whole number'],
  [['chek'], 'Did you mean check?'],
])('%j cannot run, and says why', (args, cause) => {
  const { status, stderr } = intona(args, { cwd: tempFolder() });
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('    at ');
});

describe('intona.json', () => {
  test('turns a rule off, or changes its severity', () => {
    const withRule = (level) =>
      check({ 'x.TextGrid': GAP, 'intona.json': `{"rules": {"interval-gap": "${level}"}}` }, '--no-models');
    expect(withRule('off').found()).toEqual([]);
    expect(withRule('info').status).toBe(0);
  });

  test('with a fault is named, the check goes on, and nothing is fixed', () => {
    const run = check(
      { 'x.TextGrid': GAP, 'intona.json': '{"rules": ' },
      '--no-models',
      '--fix',
      '--unsafe-fixes',
    );
    expect(run.status).toBe(2);
    expect(run.found()).toEqual(['intona.json invalid-config', 'x.TextGrid interval-gap']);
    expect(readFileSync(join(run.cwd, 'x.TextGrid'), 'utf8')).toBe(GAP);
  });

  test('that names a rule or a tier that does not exist is told so', () => {
    const config = '{"rules": {"interval-gaps": "off"}, "tiers": {"words": "Wörter"}}';
    const { findings } = check({ 'x.TextGrid': SOUND, 'intona.json': config }, '--no-models').json();
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('interval-gaps'),
      expect.stringContaining('Wörter'),
    ]);
  });
});

describe('--fix', () => {
  const miscounted = (text) => text.replace('size = 2', 'size = 1');
  const storings = {
    'UTF-16 with CR': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r')}`, 'utf16le').swap16(),
    'Latin-1 with CRLF': (text) => Buffer.from(text.replaceAll('\n', '\r\n'), 'latin1'),
  };

  test.each(Object.entries(storings))('changes no other byte of a file in %s', (_, store) => {
    const sound = tier('0.000 4e-1 "é"', '0.40 1 "b"');
    const { cwd } = check(
      { 'x.TextGrid': store(miscounted(sound)) },
      '--no-models',
      '--fix',
      '--unsafe-fixes',
    );
    expect(readFileSync(join(cwd, 'x.TextGrid'))).toEqual(store(sound));
  });

  test('leaves a change of meaning to --unsafe-fixes', () => {
    const files = { 'x.TextGrid': tier('0 0.45 "a"', '0.40 1 "b"') };
    expect(check(files, '--no-models', '--fix').found()).toEqual(['x.TextGrid interval-overlap']);
    expect(check(files, '--no-models', '--fix', '--unsafe-fixes').found()).toEqual([]);
  });
});

test('each bad recording and unreadable grid is named, and the rest goes on', () => {
  const files = filesOf(synthesiseCorpus({ files: 6, speakers: 1 }));
  const [empty, cut, noise, gone] = Object.keys(files).filter((name) => name.endsWith('.wav'));
  const folder = tempFolder({
    ...Object.fromEntries(Object.entries(files).filter(([name]) => name !== gone)),
    [empty]: '',
    [cut]: files[cut].subarray(0, 20_000),
    [noise]: 'This is not audio, whatever its name says.',
  });
  symlinkSync('nowhere', join(folder, 'broken.TextGrid'));
  const run = check(folder);
  const saidOf = (name) =>
    run.json().findings.filter(({ file }) => file === name.replace('.wav', '.TextGrid'));
  expect(saidOf(empty)).toMatchObject([
    { rule: 'unusable-audio', message: expect.stringContaining('empty') },
  ]);
  expect(saidOf(cut)).toMatchObject([
    { rule: 'unusable-audio', message: expect.stringMatching(/truncated|cut/) },
  ]);
  expect(saidOf(noise)).toMatchObject([{ rule: 'unusable-audio' }]);
  expect(saidOf(gone)).toMatchObject([{ rule: 'missing-audio', severity: 'warning' }]);
  expect(saidOf('broken.TextGrid')).toContainEqual(expect.objectContaining({ rule: 'unreadable-file' }));
  expect(run.stderr).toContain('suspect-break: not enough evidence');
  expect(run.json().findings.filter(({ suspicion }) => suspicion)).toEqual([]);
});
