import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

const folders = readdirSync('server/src', { recursive: true, encoding: 'utf8' }).flatMap(
  (path) => /^(.*)\/tasks\/index\.ts$/.exec(path.replaceAll('\\', '/'))?.[1] ?? [],
);

test.each(folders)('the tasks of %s name that folder, where a worker looks for them', async (folder) => {
  const { tasks } = await import(/* @vite-ignore */ `../../server/src/${folder}/tasks/index.ts`);
  expect(Object.values(tasks).map(({ address }) => address)).toEqual(
    Object.keys(tasks).map((name) => [folder, name]),
  );
});
