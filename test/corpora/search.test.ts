import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordsOf } from '../service/search/support';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { tempFolder } from '../support/temp';

const shareOf = (rows, holds) => rows.filter(holds).length / rows.length;

test('exported F0 and held-out scores fit the tones and breaks of mandarin-50', () => {
  const rows = recordsOf(intona(['export', corpusPath('mandarin-50'), '--tier', 'Word', '--scores']).stdout);
  const ofTone = (tone: number) =>
    rows.filter((row) => row.on_phon.includes(String(tone)) && row.pause_after === '0');
  expect(rows).toHaveLength(527);
  expect(shareOf(ofTone(4), (row) => row.f0_slope_st_per_s < 0)).toBeGreaterThan(0.75);
  expect(shareOf(ofTone(2), (row) => row.f0_slope_st_per_s > 0)).toBeGreaterThan(0.6);
  const judged = rows.filter((row) => row.break_given !== '');
  expect(judged.length).toBeGreaterThan(450);
  expect(judged.filter((row) => row.break_given !== (/\d/.exec(row.label)?.[0] ?? '0'))).toEqual([]);
});

test("a delivery's pinyin is searched, and its faults are reported by id", () => {
  const cwd = tempFolder();
  cpSync(corpusPath('databaker-layout'), cwd, { recursive: true, dereference: true });
  const [row] = recordsOf(intona(['export', '.', '--query', 'pu3', '--no-f0'], { cwd }).stdout);
  expect(row).toMatchObject({ tier: 'pinyin', on_phones: 'p u3', on_characters: '普#2' });
  expect(intona(['find', 'pu3', '.', '--replace', 'pu2', '--write'], { cwd }).stderr).toContain(
    'prosody text',
  );

  const text = join(cwd, 'ProsodyLabeling', '000001-010000.txt');
  const changed = readFileSync(text, 'utf8').replace(' pu3', '');
  for (const path of [text, join(cwd, 'PhoneLabeling', '000003.interval')]) rmSync(path);
  writeFileSync(text, changed);
  const rows = recordsOf(intona(['report', '.', '--no-models'], { cwd }).stdout);
  expect(rows.map(({ id, status }) => [id.slice(1), status === 'ok'])).toEqual([
    ['000001', false],
    ['000002', true],
    ['000003', false],
  ]);
  expect(intona(['report', '.', '--exclude', text], { cwd }).status).toBe(2);
  expect(readFileSync(text, 'utf8')).toBe(changed);
});

test('a replacement and its reverse give back every byte of the unusual files', () => {
  const options = { cwd: tempFolder(), cache: tempFolder() };
  cpSync(corpusPath('unusual'), options.cwd, { recursive: true, dereference: true });
  const count = (query: string) => Number(intona(['find', query, '.', '--count'], options).stdout);
  const before = count('/a/');
  expect(before).toBeGreaterThan(1000);
  const changes = intona(
    ['find', '/a/', '.', '--replace', 'QQQ', '--write', '--format', 'json'],
    options,
  ).json();
  expect([changes.length, count('/a/'), count('/QQQ/')]).toEqual([before, 0, before]);
  intona(['find', '/QQQ/', '.', '--replace', 'a', '--write'], options);
  for (const file of new Set<string>(changes.map((change) => change.file)))
    expect(readFileSync(join(options.cwd, file)).equals(readFileSync(corpusPath('unusual', file)))).toBe(
      true,
    );
});
