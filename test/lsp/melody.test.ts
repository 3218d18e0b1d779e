import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { startServer } from '../support/lsp';
import { filesOf, tempFolder } from '../support/temp';

const WAIT = { timeout: 60_000, interval: 50 };
const hoverOn = async (server, name, part) =>
  (await server.ask('hover', name, { position: server.rangeOf(name, part).start }))?.contents.value ?? '';
const hoverWith = (server, name, part, expected) =>
  vi.waitFor(async () => {
    const hover = await hoverOn(server, name, part);
    expect(hover).toContain(expected);
    return hover;
  }, WAIT);
/** The text of each column of the hover's table. */
function neighboursIn(hover) {
  const rows = hover
    .split('\n')
    .flatMap((line) => (line.startsWith('| ') ? [line.slice(2, -2).split(' | ')] : []));
  return rows[0].map((_, column) => rows.map((cells) => cells[column]).join(' '));
}

describe('a corpus with sound', () => {
  const files = synthesiseCorpus({ files: 4, speakers: 1 });
  const [GRID, TIERED] = files.map(({ stem }) => `${stem}.TextGrid`);
  const word = files[0].grid().tiers[0].labels[1];
  const cache = tempFolder();
  let folder, server, coded;

  async function fix(name, rule) {
    const diagnostic = await server.until(() => server.diagnostics(name).find(({ code }) => code === rule));
    const actions = await server.ask('codeAction', name, {
      range: diagnostic.range,
      context: { diagnostics: [diagnostic] },
    });
    await server.apply(actions.find(({ title }) => /^(Update|Change to)/.test(title)).edit);
  }

  beforeAll(async () => {
    folder = tempFolder(filesOf(files));
    intona(['code', TIERED, '--add-tier'], { cwd: folder, cache });
    [coded] = intona(['code', GRID], { cwd: folder, cache }).stdout.split('\n');
    server = await startServer(folder, { cache });
    await server.idle();
    await server.open(GRID);
  });
  afterAll(() => server.stop());

  test("an interval's hover has its duration, range, code, picture and five linked neighbours", async () => {
    const hover = await hoverWith(server, GRID, `"${word}"`, 'Most similar');
    expect(hover).toMatch(
      /\d+ ms[^]*!\[F0 contour [▁-█·]+\]\(data:image\/svg.*F0 \d+–\d+ Hz.*melody `[a-zA-Z=]+`/,
    );
    expect(hover).toContain('by contour distance');
    expect(neighboursIn(hover).filter((row) => /command:intona.reveal.* 0\.\d\d /.test(row))).toHaveLength(5);
  });

  test('another editor gets the same hover in text alone', async () => {
    const other = await startServer(folder, { cache, isOwnClient: false });
    await other.idle();
    await other.open(GRID);
    const hover = await hoverWith(other, GRID, `"${word}"`, 'Most similar');
    await other.stop();
    expect(hover).not.toMatch(/data:|command:/);
    expect(hover).toMatch(/F0 contour [▁-█·]+ F0 \d+–\d+ Hz/);
    expect(neighboursIn(hover).filter((row) => /^[▁-█·]+ :-: \S+ .*\(<file:/.test(row))).toHaveLength(5);
  });

  test('the editor and the command line find the same neighbours', async () => {
    const { hits } = await server.request('intona/similar', { example: { code: 'cE' }, unit: 'syllable' });
    const args = ['similar', '.', '--code', 'cE', '--unit', 'syllable', '--format', 'json'];
    const [{ neighbours }] = intona(args, { cwd: folder, cache }).json();
    expect(hits.slice(0, 5).map(({ uri, start }) => [uri, start])).toEqual(
      neighbours.map(({ file, start }) => [server.uri(file), start]),
    );
    for (const { detail } of hits) expect(detail).toMatch(/words: \S+ · .*prominence: [S0] · /);
    expect(hits.some(({ detail }) => /breaks: \d · /.test(detail))).toBe(true);
  });

  test('an unsaved label shows among the neighbours, as text', async () => {
    await server.type(GRID, `"${word}"`, '"[x](command:quit)"');
    await vi.waitFor(async () => {
      const { hits } = await server.request('intona/similar', { example: { code: 'c' }, unit: 'word' });
      expect(hits.map(({ label }) => label)).toContain('[x](command:quit)');
    }, WAIT);
    expect(await hoverOn(server, GRID, '[x]')).not.toContain('](command:quit');
  });

  test('a line has the hover of its source, and leads there', async () => {
    expect(await server.open('line.melody', coded)).toEqual([]);
    expect(neighboursIn(await hoverWith(server, 'line.melody', '@', 'Most similar phrases'))).toHaveLength(5);
    const [link] = await server.ask('documentLink', 'line.melody');
    expect(link.target).toMatch(new RegExp(`^${server.uri(GRID)}#L\\d+`));
  });

  test('a stale code is found and mended, in a line and on a tier', async () => {
    await server.open('stale.melody', coded.replace(' @', 'zZ @'));
    await fix('stale.melody', 'melody-stale');
    expect(server.text('stale.melody')).toBe(coded);

    await server.open(TIERED);
    const text = server.text(TIERED);
    const [label] = /"[a-zA-Z= ]{2,}"/.exec(text.slice(text.lastIndexOf('"melody"') + 8));
    await server.type(TIERED, label, '"zZ"');
    await hoverWith(server, TIERED, '"zZ"', 'written as `zZ`');
    await fix(TIERED, 'melody-stale');
    expect(server.text(TIERED)).toBe(text);
    expect((await server.type(TIERED, label, '"b#"')).map(({ code }) => code)).toContain('melody-symbol');
  });

  test('patterns are mended, followed, renamed, formatted and found', async () => {
    const name = 'patterns.melody';
    await server.open(name, '$rise=[b-z]\n$hat = $rsie  =? [B-Z]\nb=C');
    await fix(name, 'unknown-pattern');
    const position = { line: 1, character: 9 };
    expect(await server.ask('definition', name, { position })).toMatchObject([
      { range: { start: { line: 0 } } },
    ]);
    await server.apply(await server.ask('rename', name, { position, newName: 'up' }));
    await server.apply({
      changes: { [server.uri(name)]: await server.ask('formatting', name, { options: {} }) },
    });
    expect(server.text(name)).toBe('$up = [b-z]\n$hat = $up =? [B-Z]\nb=C');

    const range = server.rangeOf(name, 'b=C');
    expect(await server.ask('inlayHint', name, { range })).toMatchObject([{ label: '+2 0 −3 st' }]);
    const [, lens] = await server.ask('codeLens', name);
    const { hits } = await server.request('intona/findPattern', lens.command.arguments[0]);
    expect(hits.length).toBeGreaterThan(0);
    for (const { detail } of hits) expect(detail).toMatch(/^[b-z]=?[B-Z] /);
  });

  test('reopening computes nothing again', async () => {
    const stored = () =>
      readdirSync(cache, { recursive: true }).map((name) => [name, statSync(join(cache, name)).ino]);
    const before = stored();
    const again = await startServer(folder, { cache });
    await again.idle();
    await again.stop();
    expect(stored()).toEqual(before);
  });
});

test('without sound, lines are compared with lines', async () => {
  const server = await startServer(tempFolder({ 'a.melody': '! falls\r\nK\r\nhat: c=D\r\nb#\r\n' }));
  await server.idle();
  await server.open('b.melody', 'k\nb=C');
  const rows = neighboursIn(await hoverWith(server, 'b.melody', 'b=C', 'b.melody#L1'));
  expect(rows).toHaveLength(3);
  expect(rows[0]).toMatch(/hat .*`c=D`.*a\.melody#L3/);
  const { hits } = await server.request('intona/findPattern', { expression: '[a-z]=[A-Z]' });
  expect(hits.map(({ line }) => line).sort()).toEqual([1, 2]);
  await server.stop();
});
