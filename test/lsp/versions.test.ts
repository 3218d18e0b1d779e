import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeBinaryGrid } from '../../server/src/textgrid/binary';
import { readGridFile } from '../../server/src/textgrid/file';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { tier } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const text = tier('0 1 "é"', '1 2 "b"', '2 3 "c"');
const other = tier('0 1 "é"', '1 2.2 "x"', '2.2 3 "c"');
const latin1 = (content: string) => Buffer.from(content, 'latin1');
let folder, server;

beforeAll(async () => {
  folder = tempFolder({
    'a/1.TextGrid': text,
    'b/1.TextGrid': latin1(other),
    'binary.TextGrid': writeBinaryGrid(readGrid(text)),
  });
  server = await startServer(folder);
});
afterAll(() => server.stop());

test("Format Document gives Praat's layout", async () => {
  await server.open('untidy.TextGrid', text.replace(/^ +| +$/gm, ''));
  const edits = await server.ask('formatting', 'untidy.TextGrid', { options: {} });
  await server.apply({ changes: { [server.uri('untidy.TextGrid')]: edits } });
  expect(server.text('untidy.TextGrid')).toBe(text);
});

test('a code action converts an open grid, unless a comment would be lost', async () => {
  await server.open('open.TextGrid', `${text}! keep me\n`);
  const params = { range: server.rangeOf('open.TextGrid', 'File'), context: { diagnostics: [] } };
  const actions = await server.ask('codeAction', 'open.TextGrid', params);
  const { command } = actions.find(({ title }) => title === 'Convert to the short form');
  await expect(server.request('workspace/executeCommand', command)).rejects.toThrow('keep me');
  await server.type('open.TextGrid', '! keep me\n', '');
  await server.request('workspace/executeCommand', command);
  expect(server.text('open.TextGrid')).toBe(writeGrid(readGrid(text), 'short'));
});

test('a binary grid converts on disk, also under the name of its long form in the editor', async () => {
  const uri = server.uri('binary.TextGrid').replace('file:', 'intona-binary:');
  await server.request('intona/convert', { uri, to: 'long' });
  expect(readFileSync(join(folder, 'binary.TextGrid')).swap16().toString('utf16le')).toBe(`\ufeff${text}`);
});

test('a comparison sees unsaved changes', async () => {
  await server.open('unsaved.TextGrid', other);
  const params = { uri: server.uri('unsaved.TextGrid'), older: server.uri('a/1.TextGrid') };
  expect(await server.request('intona/compare', params)).toMatchObject({
    summary: '1 label changed, 1 boundary moved',
    afterListing: expect.stringMatching(/^1 +2.2 +"x"$/m),
  });
});

test('take A changes the closed B on disk, take B the open A in the editor, and both can be undone', async () => {
  await server.open('a/1.TextGrid');
  const options = { tolerance: 0.02 };
  const list = () =>
    server.request('intona/agreement', { a: server.uri('a'), b: server.uri('b'), options, limit: 9 });
  const state = () => [server.text('a/1.TextGrid'), readFileSync(join(folder, 'b/1.TextGrid'))];
  const [label, boundary] = (await list()).items;
  await server.request('intona/agreement/take', { ...label, side: 'a', options });
  await expect(server.request('intona/agreement/take', { ...label, side: 'b', options })).rejects.toThrow(
    'gone',
  );
  const [moved] = (await list()).items;
  expect(moved.id).toBe(boundary.id);
  await server.request('intona/agreement/take', { ...boundary, side: 'b', options });
  const settled = other.replace('"x"', '"b"');
  expect([(await list()).total, ...state()]).toEqual([0, settled, latin1(settled)]);
  await server.request('intona/agreement/undo');
  await server.request('intona/agreement/undo');
  expect(state()).toEqual([text, latin1(other)]);
});

test.each([
  ['Latin-1 with odd line ends', latin1(text.replace('\n', '\r\n').replace(/\n$/, '\r')), 'utf-8'],
  ['binary', Buffer.from(writeBinaryGrid(readGrid(text))), 'binary'],
])('a closed grid in %s takes any label, and undo gives its bytes back', async (_, bytes, encoding) => {
  const theirs = text.replace('"b"', '"cœur"');
  const pair = tempFolder({ 'a.TextGrid': theirs, 'b.TextGrid': bytes });
  const [a, b] = ['a.TextGrid', 'b.TextGrid'].map((name) => pathToFileURL(join(pair, name)).href);
  const options = { tolerance: 0.02 };
  const [item] = (await server.request('intona/agreement', { a, b, options, limit: 9 })).items;
  await server.request('intona/agreement/take', { ...item, side: 'a', options });
  const taken = readGridFile(readFileSync(join(pair, 'b.TextGrid')));
  expect([taken.encoding, taken.grid.tiers[0].labels]).toEqual([encoding, ['é', 'cœur', 'c']]);
  await server.request('intona/agreement/undo');
  expect(readFileSync(join(pair, 'b.TextGrid'))).toEqual(bytes);
});
