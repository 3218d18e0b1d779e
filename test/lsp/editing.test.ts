import { afterAll, beforeAll, expect, test } from 'vitest';
import { grid } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const TOBI = grid({ words: ['0 0.4 "red"', '0.4 1 "k""i\nte"'], tones: ['0.2 "H*"', '1 "L-L%"'] });
const words = (name: string, label = 'red') => grid({ [name]: [`0 1 "${label}"`, '1 2 "é"'] });
let server;

beforeAll(async () => {
  const folder = tempFolder({
    'a.TextGrid': TOBI,
    'b.TextGrid': words('Bob - words'),
    'notes.TextGrid': words('notes'),
    'latin1.TextGrid': Buffer.from(words('words'), 'latin1'),
  });
  server = await startServer(folder);
  await server.idle();
  await server.open('a.TextGrid');
});
afterAll(() => server.stop());

const at = (part: string) => ({ position: server.rangeOf('a.TextGrid', part).start });
const ask = (method: string, params = {}) => server.ask(method, 'a.TextGrid', params);
const namesOf = (uris: string[]) => uris.map((uri) => uri.split('/').at(-1));

test('semantic tokens cover a string in pieces that stay on their lines', async () => {
  const { data } = await ask('semanticTokens/full');
  const { tokenTypes } = server.capabilities.semanticTokensProvider.legend;
  const lines = TOBI.split('\n');
  const tokens = [];
  for (let index = 0, line = 0, column = 0; index < data.length; index += 5) {
    line += data[index];
    column = data[index + 1] + (data[index] === 0 ? column : 0);
    tokens.push(`${tokenTypes[data[index + 3]]} ${lines[line].slice(column, column + data[index + 2])}`);
  }
  const start = tokens.indexOf('string "k');
  expect(tokens.slice(start, start + 4)).toEqual(['string "k', 'regexp ""', 'string i', 'string te"']);
  expect(tokens).toContain('function "tones"');
});

test('folding, selection, the outline, hints and linked editing are served', async () => {
  expect(await ask('foldingRange')).toHaveLength(6);
  const [selection] = await ask('selectionRange', { positions: [at('red').position] });
  expect(selection.range).toEqual(server.rangeOf('a.TextGrid', 'red'));
  expect((await ask('documentSymbol')).map(({ name }) => name)).toEqual(['words', 'tones']);
  const hints = await ask('inlayHint', { range: server.rangeOf('a.TextGrid', TOBI) });
  expect(hints.map(({ label }) => label)).toEqual(['400 ms', '600 ms']);
  expect((await ask('linkedEditingRange', at('0.4'))).ranges).toHaveLength(2);
});

test("completion and hover know the tier's profile", async () => {
  expect((await ask('completion', at('H*'))).items.map(({ label }) => label)).toContain('L+H*');
  expect((await ask('hover', at('L-L%'))).contents.value).toContain('as in a statement');
});

test('symbols are found in closed files, and references on tiers of the same kind', async () => {
  const symbols = await server.request('workspace/symbol', { query: 'RE' });
  expect(symbols.map(({ containerName }) => containerName)).toContain('notes 0–1');
  const references = await ask('references', { ...at('red'), context: { includeDeclaration: true } });
  expect(namesOf(references.map(({ uri }) => uri))).toEqual(['a.TextGrid', 'b.TextGrid', 'latin1.TextGrid']);
});

test('a rename is one edit, without the files that an editor would damage', async () => {
  const { documentChanges } = await ask('rename', { ...at('red'), newName: '5"' });
  expect(namesOf(documentChanges.map(({ textDocument }) => textDocument.uri))).toEqual([
    'a.TextGrid',
    'b.TextGrid',
  ]);
  expect(documentChanges[1].edits[0].newText).toContain('5""');
  await expect(ask('rename', { ...at('words'), newName: 'tones' })).rejects.toThrow(
    'has a tier "tones" already',
  );
  await expect(ask('prepareRename', at('xmin'))).rejects.toThrow('Only a label');
});

test('go to time gives the label there', async () => {
  const argument = { uri: server.uri('a.TextGrid'), tier: 'tones', time: '900 ms' };
  const { range } = await server.request('workspace/executeCommand', {
    command: 'intona.server.goToTime',
    arguments: [argument],
  });
  expect(range).toEqual(server.rangeOf('a.TextGrid', 'L-L%'));
});

test('a code action splits an interval, and counts and numbers follow', async () => {
  await server.open('new.TextGrid', words('words'));
  const range = server.rangeOf('new.TextGrid', 'red');
  const actionsOn = (triggerKind: number) =>
    server.ask('codeAction', 'new.TextGrid', { range, context: { diagnostics: [], triggerKind } });
  expect(await actionsOn(2)).toEqual([]);
  const { command } = (await actionsOn(1)).find(({ title }) => title === 'Split the interval at 0.5 s');
  await server.request('workspace/executeCommand', command);
  expect(server.text('new.TextGrid')).toBe(grid({ words: ['0 0.5 "red"', '0.5 1 ""', '1 2 "é"'] }));
});
