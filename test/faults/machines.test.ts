import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Corpus } from '../../server/src/corpus/corpus';
import { nodeHost } from '../../server/src/host';
import { workerBudget } from '../../server/src/host/memory';
import { writeSetting } from '../../server/src/service/overview/correct';
import { Decisions } from '../../server/src/service/review/decisions';
import { CLI, intona } from '../support/cli';
import { tier } from '../support/grids';
import { tempFolder } from '../support/temp';
import { FIXED, SPOKEN, UNFIXED } from './support';

const onLinux = test.runIf(process.platform === 'linux');
const CHECK = ['check', '--no-models', '--format', 'json'];
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

function inShell(script: string, cwd: string) {
  const env = { ...process.env, INTONA_CACHE_DIR: tempFolder(), NODE: process.execPath, CLI };
  return spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' });
}

test('a pattern that the shell left alone is expanded, and brackets are plain characters', () => {
  const cwd = tempFolder({
    's[1]/a (1).TextGrid': FIXED,
    's[1]/b (1).TextGrid': FIXED,
    's[1]/c.TextGrid': FIXED,
  });
  expect(intona([...CHECK, 's[1]/? (1).TextGrid'], { cwd }).json().files).toBe(2);
  expect(intona([...CHECK, 's*/*.TextGrid'], { cwd }).json().files).toBe(3);
  expect(intona([...CHECK, '*.TextGrid'], { cwd }).stderr).toContain('There is no file or folder *.TextGrid');
});

test('a list and settings that PowerShell wrote are read', () => {
  const cwd = tempFolder({
    'é.TextGrid': UNFIXED,
    'list.txt': utf16('é.TextGrid\r\n'),
    'intona.json': utf16('{"rules": {"wrong-item-count": "hint"}}\r\n'),
  });
  expect(intona([...CHECK, '--files-from', 'list.txt'], { cwd }).json().findings).toMatchObject([
    { severity: 'hint' },
  ]);
});

onLinux('under a limit on addresses, the findings are the same', () => {
  const cwd = tempFolder(SPOKEN);
  const limited = inShell('ulimit -v 4000000; "$NODE" "$CLI" check . --format json', cwd);
  expect(JSON.parse(limited.stdout)).toEqual(intona(['check', '.', '--format', 'json'], { cwd }).json());
});

test("under Electron, all threads' heaps fit in 4 GB", () => {
  const { count, resourceLimits } = workerBudget(true, Infinity, 16);
  expect((count + 2) * resourceLimits.maxOldGenerationSizeMb).toBeLessThanOrEqual(4096);
  expect(workerBudget(false, Infinity, 16).count).toBe(8);
});

onLinux.each([
  'export . --no-f0',
  'report . --no-models',
  'convert a*.TextGrid --to json',
  'find is:any .',
  'check .',
])('a label or a name cannot drive the terminal through %s', (command) => {
  const cwd = tempFolder({ 'a\x1b]0;x\x07.TextGrid': tier('0 1 "\x1b]0;x\x07\x9b2J "') });
  const { stdout } = inShell(`script -qc '"$NODE" "$CLI" ${command}' /dev/null`, cwd);
  expect(stdout).toContain(']0;x');
  for (const escape of ['\x1b]', '\x07', '\x9b']) expect(stdout).not.toContain(escape);
});

test('SARIF rules have the texts that code scanning asks for', () => {
  const cwd = tempFolder({ 'a.TextGrid': UNFIXED });
  const [{ tool }] = intona(['check', '.', '--no-models', '--format', 'sarif'], { cwd }).json().runs;
  expect(tool.driver.rules.find(({ id }) => id === 'interval-gap')).toMatchObject({
    shortDescription: { text: 'Interval gap' },
    help: { text: expect.stringContaining('Fix: Inserts') },
  });
});

test('the packaged pages have no dead link', () => {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  const isShipped = (path: string) =>
    existsSync(path) &&
    files.some((entry) => `${path.replaceAll('\\', '/')}/`.match(`^${entry.replace('*', '[^/]*')}/`));
  const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  const deadLinks = ['dist/manual.md', ...pages.map((name) => join('docs', name))].flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g)]
      .filter(([, target]) => !isShipped(join(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(deadLinks).toEqual([]);
  expect(readFileSync('dist/extension-page.md', 'utf8')).not.toMatch(/\]\((?!https:)/);
});

test('settings and decisions that PowerShell saved as UTF-16 lose nothing when they are added to', () => {
  const kept = { file: '词.TextGrid', start: 0, end: 1, tier: '词', rule: 'suspect-tone', label: 'á' };
  const settings = (more: string) => utf16(`{${more}"tiers": {"words": "词"}} // à moi\r\n`);
  const folder = tempFolder({
    'intona.json': settings(''),
    'intona-review.jsonl': utf16(`${JSON.stringify(kept)}\r\n`),
  });
  const [corpus, file] = [new Corpus(nodeHost(), [folder]), join(folder, 'a.TextGrid')];
  writeSetting(corpus, join(folder, 'intona.json'), ['encoding'], 'gbk');
  expect(readFileSync(join(folder, 'intona.json'))).toEqual(settings('"encoding": "gbk",'));

  const decisions = new Decisions(corpus);
  const place = { line: 1, column: 1, endLine: 1, endColumn: 1, severity: 'info', message: '' } as const;
  decisions.keep([{ ...kept, ...place, file, given: 'a', suggested: 'b', suspicion: 0.9 }]);
  expect(decisions.of([file])).toEqual([expect.objectContaining({ file: 'a.TextGrid' }), kept]);
});
