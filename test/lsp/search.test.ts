import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DIALOGUE, recordsOf, TUNES } from '../service/search/support';
import { tier } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const LATIN1 = Buffer.from(tier('0 1 "well"', '1 2 "é"'), 'latin1');
let folder: string;
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  folder = tempFolder({
    ...TUNES,
    'talk.TextGrid': DIALOGUE,
    'latin1.TextGrid': LATIN1,
    'empty.TextGrid': '',
  });
  server = await startServer(folder, { settings: { analyseAudio: false } });
  await server.open('talk.TextGrid');
});
afterAll(() => server.stop());

test('a search counts unsaved edits, and names what it could not read', async () => {
  await server.type('talk.TextGrid', 'yes', 'yeah');
  expect(await server.request('intona/search', { query: 'yeah' })).toEqual({
    summary: '1 result in 1 file',
    count: 1,
    hits: [
      {
        uri: server.uri('talk.TextGrid'),
        start: 1,
        end: 1.4,
        tier: 0,
        label: 'yeah',
        detail: '_ sil · 400 ms · A - words',
      },
    ],
    failures: [expect.stringMatching(/^empty.TextGrid: /)],
    notes: [],
  });
});

test('results of a melody have pictures, and a count does not wait for them', async () => {
  const query = 'file:a melody:"[c-z] [C-Z]"';
  expect(await server.request('intona/countResults', { query })).toBe(
    '4 results in 1 file, before F0 is looked at',
  );
  const { hits } = await server.request('intona/search', { query });
  expect(hits).toMatchObject([{ label: 'hat', picture: expect.stringMatching(/^data:image\/svg/) }]);
});

test('a bad query is an error with its cause', () =>
  expect(server.request('intona/search', { query: 'speaker:Z' })).rejects.toThrow(
    'No file has a speaker "Z"',
  ));

test('a replacement is one edit, which leaves out a file that an editor would damage', async () => {
  const before = server.text('talk.TextGrid');
  const { edit } = await server.request('intona/replace', { query: 'well', replacement: 'we"ll' });
  expect(edit.documentChanges.map(({ textDocument }) => textDocument.uri)).toEqual([
    server.uri('talk.TextGrid'),
  ]);
  await server.apply(edit);
  expect(server.text('talk.TextGrid')).toBe(before.replaceAll('well', 'we""ll'));
  expect(readFileSync(join(folder, 'latin1.TextGrid'))).toEqual(LATIN1);
});

test('an export has the unsaved text, with its F0', async () => {
  await server.open('a.TextGrid');
  await server.type('a.TextGrid', 'flat', 'level');
  expect(await server.request('intona/export', { query: 'level', uri: server.uri('t.csv') })).toMatchObject({
    rowCount: 1,
  });
  expect(recordsOf(readFileSync(join(folder, 't.csv'), 'utf8').slice(1))).toMatchObject([
    { file: 'a.TextGrid', label: 'level', f0_mean_hz: '200' },
  ]);
});

test('a report comes with its exclusion list', async () => {
  await server.idle();
  expect(await server.request('intona/report', { uri: server.uri('report.csv') })).toContain('1 error');
  expect(readFileSync(join(folder, 'report-exclude.txt'), 'utf8')).toMatch(/^empty$/m);
});
