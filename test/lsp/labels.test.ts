import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { synthesiseAccents } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { startServer } from '../support/lsp';
import { filesOf, tempFolder } from '../support/temp';

test('a wrong accent is pictured with examples to play, and can be accepted or kept', async () => {
  const corpus = synthesiseAccents({ files: 48, plantEvery: 25 });
  const folder = tempFolder(filesOf(corpus));
  const server = await startServer(folder);
  onTestFinished(() => server.stop());
  await server.idle();
  const queue = async () => (await server.request('intona/review/list', { limit: 100 })).items;
  const flags = await queue();
  const [first, second] = [corpus[0], corpus[25]].map(({ stem }) =>
    flags.find(({ name }) => name.startsWith(stem)),
  );
  expect(flags.map(({ rule }) => rule)).toEqual(['suspect-label', 'suspect-label']);

  await server.request('intona/review/accept', second);
  expect(readFileSync(join(folder, second.name), 'utf8')).toBe(writeGrid(corpus[25].trueGrid(), 'long'));

  await server.open(first.name);
  const flag = await server.until(() =>
    server.diagnostics(first.name).find(({ code }) => code === 'suspect-label'),
  );
  const { contents } = await server.ask('hover', first.name, { position: flag.range.start });
  expect(contents.value).toMatch(
    /the model's patterns[^]*Typical “L\\\*” · \[▶ .*intona\.play[^]*Typical “H\\\*” · \[▶ /,
  );

  await server.request('intona/review/keep', first);
  expect(await queue()).toEqual([]);
});
