import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { quietWork } from '../../server/src/base/work';
import { Corpus } from '../../server/src/corpus/corpus';
import { nodeHost } from '../../server/src/host';
import { Analysis } from '../../server/src/service/analysis';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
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

test('one thread finds what workers find, and reads no grid again for each judge', async () => {
  const folder = tempFolder(filesOf(synthesiseCorpus({ files: 30, speakers: 1, plantEvery: 5 })));
  const [inline, inWorkers] = [await check(folder, 0), await check(folder, Infinity)];
  expect(new Set(inline.findings.map(({ rule }) => rule))).toContain('suspect-tone');
  expect(inline.findings).toEqual(inWorkers.findings);
  const gridReads = ({ paths }) => paths.filter((path) => path.endsWith('.TextGrid')).length;
  // Once for its text, once for its sound, and once more for each judge that flags it.
  expect(gridReads(inline) - gridReads(inWorkers)).toBeLessThan(30 * 4);
}, 120_000);

test('a second run sees a grid that has changed', async () => {
  const folder = tempFolder(filesOf(synthesiseCorpus({ files: 60, speakers: 1 }), { withAudio: false }));
  vi.stubEnv('INTONA_CACHE_DIR', tempFolder());
  const analysis = new Analysis(new Corpus(nodeHost(), [folder]));
  const [path] = analysis.corpus.files.grid;
  const writtenAt = async () => {
    await analysis.run(quietWork(), { top: 10_000 });
    return analysis.results.of(path).flatMap(({ rule, given }) => (rule === 'suspect-break' ? given : []));
  };
  expect(await writtenAt()).toContain('1');
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('mark = "1"', 'mark = "2"'));
  expect(await writtenAt()).not.toContain('1');
}, 120_000);
