import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { tier } from '../support/grids';
import { filesOf, tempFolder } from '../support/temp';

const GRID = tier('0 0.4 "hello"', '0.4 1 "world"');
const KEPT = {
  'a.TextGrid': GRID,
  'a.grid': GRID,
  'a.melody': 'b=C\nbC\n',
  'list.txt': 'a.melody\n',
  'intona.json': '{}\n',
  'intona-review.jsonl': '{"intonaReview":1}\n',
  'labels/prosody.txt': '000001\t你在#1这儿#2玩#4？\n\tni3 zai4 zher4 wan2\n',
};

test.each([
  'train melody a.melody --out labels/prosody.txt',
  'train melody a.melody --out model --vectors intona-review.jsonl',
  'train melody --files-from list.txt --out list.txt',
  'train break a.grid --out a.grid',
  'plot f0 a.TextGrid --out intona.json',
  'convert a.TextGrid --to json --out intona.json',
  'convert a.grid --to json --out a.grid',
  'convert a.TextGrid --to short --out labels/prosody.txt',
  'export a.grid --out a.grid',
  'report a.TextGrid --exclude intona-review.jsonl',
])('%s replaces nothing', (line) => {
  const cwd = tempFolder(KEPT);
  const { status, stderr } = intona(line.split(' '), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('would be replaced')]);
  for (const [name, text] of Object.entries(KEPT)) expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
});

let cwd: string, cache: string, training: ReturnType<typeof intona>;
const run = (line: string) => intona(line.split(' '), { cwd, cache });

beforeAll(() => {
  const files = synthesiseCorpus({ files: 24, speakers: 1 });
  const texts = filesOf(files);
  const whole = String(texts[`${files[0].stem}.TextGrid`]);
  const odd = {
    'cut.TextGrid': whole.slice(0, whole.length / 2),
    'english.TextGrid': GRID,
    'empty.TextGrid': '',
    'silent.TextGrid': whole,
  };
  [cwd, cache] = [tempFolder({ ...texts, ...odd }), tempFolder()];
  training = run('train break . --out break.model');
});

test('train names the files that are faulty, unlabelled or without sound', () => {
  expect(training.status).toBe(1);
  expect(training.stderr).toContain('cut.TextGrid: The grid is faulty');
  expect(training.stderr).toMatch(/english.TextGrid.*: left out, for want of break labels/);
  expect(training.stderr).toMatch(/silent.TextGrid.*: no recording/);
});

test.each([
  ['empty.TextGrid', 2, 'it is empty'],
  ['cut.TextGrid silent.TextGrid', 1, 'cut.TextGrid: The grid is faulty'],
  ['silent.TextGrid', 0, 'only text and timing count'],
  ['english.TextGrid', 0, 'the model learnt from another language'],
])('predict on %s ends with %i', (paths, status, remark) => {
  expect(run(`predict break ${paths} --model break.model`)).toMatchObject({
    status,
    stderr: expect.stringContaining(remark),
  });
});

test('a word that was aligned as spn is reported once', () => {
  const [first, ...others] = synthesiseCorpus({ files: 24, speakers: 1 });
  const { tiers, ...domain } = first.grid();
  const [words, phones] = ['words', 'phones'].map((name) => tiers.find((each) => each.name === name));
  const word = words.labels.findIndex((label) => /\p{Script=Han}/u.test(label));
  const [from, to] = [phones.starts.indexOf(words.starts[word]), phones.ends.indexOf(words.ends[word])];
  const unaligned = {
    ...phones,
    starts: phones.starts.toSpliced(from + 1, to - from),
    ends: phones.ends.toSpliced(from, to - from),
    labels: phones.labels.toSpliced(from, to - from + 1, 'spn'),
  };
  const files = [{ ...first, grid: () => ({ ...domain, tiers: [words, unaligned] }) }, ...others];
  const folder = tempFolder(filesOf(files));
  const reports = (...options: string[]) =>
    intona(['check', '.', '--format', 'json', ...options], { cwd: folder, cache })
      .json()
      .findings.flatMap(({ rule, message }) => (message.includes('"spn"') ? rule : []));
  expect([reports('--no-models'), reports()]).toEqual([['mfa-unaligned-word'], ['suspect-alignment']]);
});

test('plot takes --format json, as the other commands do', () => {
  expect(run('plot patterns . --out tones.svg --format json').json()).toMatchObject({ file: 'tones.svg' });
});

test('a list of paths may have quotes and stray spaces', () => {
  const folder = tempFolder({ 'a b.TextGrid': GRID, 'c.TextGrid': GRID });
  const input = '"a b.TextGrid"\r\n c.TextGrid \r\n';
  const args = ['check', '--files-from', '-', '--no-models', '--format', 'json'];
  expect(intona(args, { cwd: folder, input }).json().files).toBe(2);
});
