import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Cancellation } from '../../server/src/base/cancel';
import { quietWork } from '../../server/src/base/work';
import { Corpus } from '../../server/src/corpus/corpus';
import { nodeHost } from '../../server/src/host';
import { Analysis } from '../../server/src/service/analysis';
import { tasks } from '../../server/src/service/check/tasks';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { tier } from '../support/grids';
import { filesOf, tempFolder } from '../support/temp';

/** Takes the size of the corpus to be `bytes`, and counts how often the calling thread reads each file. */
async function check(folder: string, bytes: number) {
  vi.stubEnv('INTONA_CACHE_DIR', tempFolder());
  const host = nodeHost();
  const analysis = new Analysis(new Corpus(host, [folder]));
  analysis.corpus.entries();
  const told = host.jobs.expect.bind(host.jobs);
  host.jobs.expect = (workload) => told({ ...workload, bytes });
  const read = vi.spyOn(host.workspace, 'read');
  await analysis.run(quietWork(), { top: 5 });
  await host.jobs.close();
  return { findings: analysis.findings(), paths: read.mock.calls.map(([path]) => path) };
}

test('one thread finds what workers find, and reads each grid once for all stages and judges', async () => {
  const folder = tempFolder(filesOf(synthesiseCorpus({ files: 30, speakers: 1, plantEvery: 5 })));
  const [inline, inWorkers] = [await check(folder, 0), await check(folder, Infinity)];
  expect(new Set(inline.findings.map(({ rule }) => rule))).toContain('suspect-tone');
  expect(inline.findings).toEqual(inWorkers.findings);
  const gridReads = ({ paths }) => paths.filter((path) => path.endsWith('.TextGrid')).length;
  expect(gridReads(inline) - gridReads(inWorkers)).toBe(30);
}, 120_000);

test('a grid that changes between two tasks is read again', async () => {
  const path = join(tempFolder({ 'a.TextGrid': tier('0 1 "a"', '1 2 "b"') }), 'a.TextGrid');
  const { jobs } = nodeHost();
  jobs.expect({ bytes: 0, hasModels: true });
  const rulesNow = async () => {
    const [{ findings }] = await jobs.run(tasks.checkText, [{ path, config: {} }], new Cancellation());
    return findings.map(({ rule }) => rule);
  };
  expect(await rulesNow()).toEqual([]);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"b"', '"b "'));
  expect(await rulesNow()).toEqual(['stray-whitespace']);
});
