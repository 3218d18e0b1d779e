import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeBinaryGrid } from '../../server/src/textgrid/binary';
import { readGridFile } from '../../server/src/textgrid/file';
import { startServer } from '../support/lsp';
import { filesOf, tempFolder } from '../support/temp';

const HABIT = 'final vowels run into silence';

test('a fault of many binary grids is one row, with one fix and one undo', async () => {
  const corpus = synthesiseCorpus({ files: 8, speakers: 1, plantEvery: 0 });
  const late = corpus.map((file) => {
    const grid = file.grid();
    const phones = grid.tiers.find(({ name }) => name === 'phones');
    const [starts, ends] = [Array.from(phones.starts), Array.from(phones.ends)];
    const trueEnd = starts.at(-1);
    starts[starts.length - 1] = ends[ends.length - 2] = grid.end - 0.01;
    const bytes = Buffer.from(writeBinaryGrid({ ...grid, tiers: [{ ...phones, starts, ends }] }));
    return { name: `${file.stem}.TextGrid`, bytes, trueEnd };
  });
  const folder = tempFolder({
    ...filesOf(corpus),
    ...Object.fromEntries(late.map(({ name, bytes }) => [name, bytes])),
  });
  const read = (name: string) => readFileSync(join(folder, name));
  const server = await startServer(folder);
  onTestFinished(() => server.stop());
  await server.idle();
  const list = async (habit?: string) => (await server.request('intona/review/list', { habit })).items;

  const habit = { name: HABIT, places: 8, files: 8 };
  expect((await list()).flatMap((item) => item.habit ?? [])).toEqual([habit]);
  expect((await server.request('intona/overview')).habits).toEqual([habit]);

  const [spared, ...flags] = await list(HABIT);
  const report = await server.request('intona/review/decideAll', { habit: HABIT, flags, accepts: true });
  expect(report).toEqual({ changedFiles: 7, failures: [] });
  expect((await list(HABIT)).map(({ uri }) => uri)).toEqual([spared.uri]);
  for (const { name, trueEnd } of late.filter(({ name }) => server.uri(name) !== spared.uri)) {
    const { encoding, grid } = readGridFile(read(name));
    expect([encoding, Array.from(grid.tiers[0].starts).at(-1)]).toEqual([
      'binary',
      expect.closeTo(trueEnd, 1),
    ]);
  }

  await server.request('intona/review/undo');
  for (const { name, bytes } of late) expect(read(name)).toEqual(bytes);
});
