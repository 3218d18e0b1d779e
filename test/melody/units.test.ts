import { describe, expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { encode, ENCODED_BYTES, trainEncoder } from '../../server/src/models/embedding/encoder';
import { writePitchTier } from '../../server/src/textgrid/pitch-file';
import { intona } from '../support/cli';
import { grid } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

/** Level on the accented syllable, and then up or down by `lateSt`. */
function sentence(name: string, lateSt: number) {
  const times = Array.from({ length: 200 }, (_, frame) => frame / 100);
  const hz = times.map((sec) => 150 * 2 ** ((lateSt * Math.min(1, Math.max(0, (sec - 1.2) / 0.2))) / 12));
  return {
    [`${name}.PitchTier`]: writePitchTier({ start: 0, end: 2, times, hz }),
    [`${name}.TextGrid`]: grid({
      words: ['0 0.9 "well"', '0.9 2 "Anna"'],
      accents: ['0 0.2 ""', '0.2 0.4 "x"', '0.4 1 ""', `1 1.2 "${name}"`, '1.2 2 ""'],
      peaks: ['1.3 "p"'],
    }),
  };
}
const cwd = tempFolder({
  ...sentence('rise1', 6),
  ...sentence('fall1', -6),
  ...sentence('rise2', 5),
  ...sentence('fall2', -5),
});
const cache = tempFolder();
const run = (...args: string[]) => intona(args, { cwd, cache });
const exported = (unit: string, ...more: string[]) =>
  run('export', 'rise1.TextGrid', '--unit', unit, ...more)
    .stdout.trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));

describe.each([
  ['tier:accents', ['x 0.2 0.4', 'rise1 1 1.2']],
  ['last:accents..phrase', ['rise1 1 2']],
  ['word..first:accents', ['x 0 0.4', 'rise1 0.9 1.2']],
  ['first:peaks..tier:words', ['p 1.15 2']],
  ['find:tier:words dur>1s', ['Anna 0.9 2']],
  ['tier:peaks', ['p 1.15 1.45']],
])('the unit %s', (unit, expected) => {
  test('is the same for similar and export', () => {
    const rows = run('similar', '.', '--all', '--unit', unit, '--format', 'json').json();
    const own = rows.filter(({ file }) => file === 'rise1.TextGrid');
    expect(own.map(({ label, start, end }) => `${label} ${start} ${end}`)).toEqual(expected);
    expect(
      exported(unit, '--table', 'contours', '--points', '1').map((cells) => cells.slice(1, 4).join(' ')),
    ).toEqual(expected);
  });
});

test("a point's contour is that of its window", () => {
  const hz = exported('tier:peaks', '--table', 'contours').map((cells) => Number(cells[6]));
  expect([hz.length, hz[0], hz.at(-1)]).toEqual([20, expect.closeTo(150, -0.5), expect.closeTo(212, -0.5)]);
});

test('an accent is nearest to the one that goes on in the same way', () => {
  const rows = run(
    'similar',
    '.',
    '--all',
    '--unit',
    'tier:accents',
    '--top',
    '1',
    '--format',
    'json',
  ).json();
  const pairs = rows
    .filter(({ label }) => label !== 'x')
    .map(({ label, neighbours }) => `${label} ${neighbours[0].label}`);
  expect(pairs).toEqual(['fall1 fall2', 'fall2 fall1', 'rise1 rise2', 'rise2 rise1']);
});

test('a wrong unit is refused with the forms, and a missing tier by name', () => {
  expect(run('similar', '.', '--all', '--unit', 'foot')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('tier:NAME'),
  });
  expect(run('similar', '.', '--all', '--unit', 'tier:feet')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no feet item'),
  });
});

test("a hover on a tier's item, or on a point, compares the items of that tier", async () => {
  const server = await startServer(cwd, { cache });
  await server.idle();
  await server.open('rise1.TextGrid');
  const hoverOn = async (part: string) =>
    (await server.ask('hover', 'rise1.TextGrid', { position: server.rangeOf('rise1.TextGrid', part).start }))
      .contents.value;
  await expect
    .poll(() => hoverOn('"rise1"'), { timeout: 60_000 })
    .toMatch(/Most similar accents items[^]*\n\| \[rise2\]/);
  await expect.poll(() => hoverOn('"p"'), { timeout: 60_000 }).toContain('Most similar peaks items');
  await server.stop();
});

test('the encoder ignores what variants change, however much the corpus varies in it', async () => {
  const [random, width] = [new Random(1), 32];
  const rows = (spreadAt: (column: number) => number) =>
    Int8Array.from({ length: 500 * width }, (_, at) => random.normal(0, spreadAt(at % width)));
  const encoder = await trainEncoder(
    rows(() => 20),
    rows((column) => (column < 16 ? 20 : 1)),
    width,
  );
  const vectorOf = (nuisance: number, melody: number) => {
    const vector = new Int8Array(ENCODED_BYTES);
    encode(encoder, new Int8Array(width).fill(nuisance, 0, 16).fill(melody, 16), vector);
    return [...vector];
  };
  const distance = (a: number[], b: number[]) => Math.hypot(...a.map((value, at) => value - b[at]));
  expect(distance(vectorOf(20, 20), vectorOf(-20, 20))).toBeLessThan(
    distance(vectorOf(20, 20), vectorOf(20, -20)) / 4,
  );
});
