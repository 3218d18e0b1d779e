import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { costOf, INTONA, measure, PYTHON, report, scratch } from './measure';
import { busyMsOf } from './process-tree';

export function exportAgainstPraatio() {
  const [corpus, ours, theirs] = [
    corpusPath('mandarin-breaks'),
    join(scratch(), 'a.csv'),
    join(scratch(), 'b.csv'),
  ];
  const options = { runs: 3, cwd: scratch() };
  const peer = measure([PYTHON, join(import.meta.dirname, 'praatio-export.py'), corpus, theirs], options);
  const intona = measure([...INTONA, 'export', corpus, '--no-f0', '--out', ours], options);
  // Python writes a whole number of seconds as 1.0.
  assert.ok(
    readFileSync(ours, 'utf8') === readFileSync(theirs, 'utf8').replace(/\.0(?=,)/g, ''),
    'The tables differ.',
  );
  report('praatio, mandarin-breaks', costOf(peer));
  report('intona export, the same table', costOf(intona));
  report(
    'times as fast (wall, CPU)',
    `${(peer.wallSec / intona.wallSec).toFixed(1)}, ${(peer.cpuSec / intona.cpuSec).toFixed(1)}`,
  );
}

export function commandLine() {
  const out = join(scratch(), 'a.csv');
  const env = { INTONA_CACHE_DIR: scratch() };
  const time = (what: string, ...args: string[]) =>
    report(what, costOf(measure([...INTONA, ...args], { env })));
  time('find, one file', 'find', 'the', corpusPath('english-read', 'arctic_a0001.TextGrid'));
  time('find, mandarin-breaks', 'find', 'ma1', corpusPath('mandarin-breaks'));
  time(
    'export with empty F0 columns, mandarin-breaks',
    'export',
    corpusPath('mandarin-breaks'),
    '--out',
    out,
  );
  time('export with F0, english-read, cold cache', 'export', corpusPath('english-read'), '--out', out);
  time('export with F0, english-read, warm cache', 'export', corpusPath('english-read'), '--out', out);
  time('export, the unusual set with its 83-minute grid', 'export', corpusPath('unusual'), '--out', out);
}

async function timeQueries(set: string, queries: string[]) {
  const server = await startServer(corpusPath(set), { cache: scratch(), settings: { analyseAudio: false } });
  await server.idle();
  for (const query of queries) {
    const runs = [];
    for (let run = 0; run < 7; run++) {
      const [began, used] = [performance.now(), busyMsOf(server.pid)];
      const { count } = await server.request('intona/search', { query });
      runs.push({ count, ms: performance.now() - began, cpu: busyMsOf(server.pid) - used });
    }
    const [first, typical, cpu] = [
      runs[0].ms,
      median(runs.map(({ ms }) => ms)),
      median(runs.map((run) => run.cpu)),
    ].map(Math.round);
    report(`${set}: ${query} (${runs[0].count})`, `first ${first} ms, median ${typical} ms, ${cpu} CPU ms`);
  }
  await server.stop();
}

export async function runningServer() {
  await timeQueries('mandarin-breaks', [
    'ma1',
    'de5',
    '/^sh.*4$/',
    'tier:syllables /2$/ next:/3$/ !has.breaks',
    'tier:pinyin pause-after>200ms',
  ]);
  await timeQueries('french-prominence', ['tier:words speaker:$L2 pause-after>200ms has.prom:S']);
  await timeQueries('english-read', ['the', 'tier:words pause-after>200ms melody:"[b-z] =? [B-Z]"']);
}
