import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { PROSODY_TEXT, synthesisedDelivery } from '../support/delivery';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

let server, folder, original;
const onDisk = (name: string) => readFileSync(join(folder, name), 'utf8');
const shown = (rule: string, line: number) =>
  server.diagnostics(PROSODY_TEXT).find(({ code, range }) => code === rule && range.start.line === line);
const fixesFor = (diagnostic) =>
  server.ask('codeAction', PROSODY_TEXT, { range: diagnostic.range, context: { diagnostics: [diagnostic] } });

beforeAll(async () => {
  folder = tempFolder(synthesisedDelivery(synthesiseCorpus({ files: 60, speakers: 1, plantEvery: 10 })));
  original = onDisk(PROSODY_TEXT);
  server = await startServer(folder);
  await server.idle();
}, 120_000);
afterAll(() => server.stop());

test('accepting a tone flag changes the closed prosody text and the phones, and undo restores both', async () => {
  const { items } = await server.request('intona/review/list', { limit: 50 });
  const item = items.find(({ rule }) => rule === 'suspect-tone');
  expect(item.textUri).toBe(server.uri(PROSODY_TEXT));
  const phonesBefore = onDisk(item.name);
  const syllableIn = (text: string) =>
    /^[a-z]+(\d)/.exec(text.split('\r\n')[item.line].slice(item.character))[1];
  expect(syllableIn(original)).toBe(item.given);

  await server.request('intona/review/accept', item);
  expect(syllableIn(onDisk(PROSODY_TEXT))).toBe(item.suggested);
  expect(onDisk(PROSODY_TEXT)).toHaveLength(original.length);
  expect(onDisk(item.name)).not.toBe(phonesBefore);

  await server.request('intona/review/undo');
  expect([onDisk(PROSODY_TEXT), onDisk(item.name)]).toEqual([original, phonesBefore]);
});

test('a deleted break is flagged on its character, and the fix types the mark again', async () => {
  await server.open(PROSODY_TEXT);
  const lines = original.split('\r\n');
  const line = lines.findIndex(
    (text, index) => index > 2 && text.includes('#3') && !shown('suspect-break', index),
  );
  await server.type(PROSODY_TEXT, lines[line], lines[line].replace('#3', ''));
  const flag = await server.until(() => shown('suspect-break', line));
  expect(flag.range.start.character).toBe(lines[line].indexOf('#3') - 1);

  await server.apply((await fixesFor(flag))[0].edit);
  expect(server.text(PROSODY_TEXT)).toBe(original);
  await server.until(() => !shown('suspect-break', line));
});

test('a finding follows its sentence down the file, and its fix restores the pinyin', async () => {
  const pinyin = original.split('\r\n')[3];
  await server.type(PROSODY_TEXT, pinyin, pinyin.replace(/ \w+/, ''));
  await server.until(() => shown('pinyin-characters-differ', 2));
  await server.type(PROSODY_TEXT, '001\t', '\r\n001\t');
  const finding = await server.until(() => shown('pinyin-characters-differ', 3));
  await server.apply((await fixesFor(finding))[0].edit);
  expect(server.text(PROSODY_TEXT)).toBe(`\r\n${original}`);
});

test('a character has a hover and leads to its phone', async () => {
  const position = { line: 1, character: 4 };
  expect((await server.ask('hover', PROSODY_TEXT, { position })).contents.value).toMatch(
    /Play the sentence[^]*\d+ ms/,
  );
  expect((await server.ask('definition', PROSODY_TEXT, { position })).uri).toBe(
    server.uri('PhoneLabeling/001.interval'),
  );
});
