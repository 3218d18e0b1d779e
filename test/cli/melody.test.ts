import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { intona } from '../support/cli';
import { PROSODY_TEXT, synthesisedDelivery } from '../support/delivery';
import { filesOf, tempFolder } from '../support/temp';

const files = synthesiseCorpus({ files: 7, speakers: 1 });
const grids = files.map(({ stem }) => `${stem}.TextGrid`);
let cwd, cache;
const run = (line: string, input = '') => intona(line.split(' '), { cwd, cache, input });
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

beforeAll(() => {
  [cwd, cache] = [tempFolder(filesOf(files)), tempFolder()];
});

test('codes that were made in parts train the same model as the corpus, and count once beside it', () => {
  const parts = [grids.slice(0, 3), grids.slice(3)].map(
    (list) => run('code --files-from -', list.join('\n')).stdout,
  );
  writeFileSync(join(cwd, 'all.melody'), parts.join(''));
  expect(run('check all.melody --format json').json().findings).toEqual([]);
  expect(run('train melody all.melody --out lines.model --vectors lines.txt').status).toBe(0);
  run('train melody . --out corpus.model');
  expect(read('corpus.model')).toBe(read('lines.model'));
  expect(read('lines.txt')).toMatch(/^\d+ 50\n[a-zA-Z=]+( -?\d\.\d{6}){50}\n/);

  const [{ rows }] = run('evaluate melody --model lines.model --format json').json();
  expect(rows.map((row) => row.length)).toEqual(Array(50).fill(10));
});

test('a melody tier is added after the other tiers, and an edited one is kept', () => {
  const before = read(grids[0]);
  run(`code ${grids[0]} --add-tier`);
  expect(read(grids[0]).startsWith(before.replace('size = 5', 'size = 6'))).toBe(true);
  const edited = read(grids[0]).replace(/(name = "melody"[^]*?text = ")[a-zA-Z=]/, '$1zZ');
  writeFileSync(join(cwd, grids[0]), edited);
  expect(run(`code ${grids[0]} --add-tier`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--replace'),
  });
  expect(read(grids[0])).toBe(edited);
});

test('a copy is the nearest neighbour, and a broken recording is named while the rest go on', () => {
  for (const extension of ['TextGrid', 'wav']) {
    copyFileSync(join(cwd, `${files[1].stem}.${extension}`), join(cwd, `speaker-a/copy.${extension}`));
  }
  writeFileSync(join(cwd, `${files[6].stem}.wav`), 'junk');
  const result = run('similar speaker-a --all --unit file --top 3 --format json');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('007.wav cannot be used') });
  const rows = result.json();
  expect(rows.map(({ neighbours }) => neighbours.length)).toEqual(Array(7).fill(3));
  expect(rows[1].neighbours[0]).toMatchObject({ file: join('speaker-a', 'copy.TextGrid'), similarity: 1 });
});

test("a delivery's contours follow its prosody text, not the cache", () => {
  const delivered = synthesisedDelivery(files.slice(0, 2));
  const folder = tempFolder(delivered);
  const nearest = (own = cache) =>
    intona('similar . --code bC --unit phrase --format json'.split(' '), { cwd: folder, cache: own }).json();
  const before = nearest();
  writeFileSync(join(folder, PROSODY_TEXT), delivered[PROSODY_TEXT].replaceAll('#1', '#2'));
  const after = nearest(tempFolder());
  expect(after).not.toEqual(before);
  expect(nearest()).toEqual(after);
});

test.each([
  ['similar . --code b#C', '"#" is not a melody symbol'],
  [`similar . --code b --model ${grids[0]}`, 'not an Intona model file'],
  [`train melody . --out ${grids[0]}`, 'would be replaced'],
  [`code . --out ${grids[0]}`, 'would be replaced'],
])('%s is refused', (line, cause) =>
  expect(run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) }),
);
