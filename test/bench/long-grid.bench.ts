import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mean, median } from '../../server/src/base/numbers';
import { encodeWav } from '../../server/src/signal/wav';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { startServer } from '../support/lsp';
import { report, scratch } from './measure';
import { cpuMsOf, peakMbOf } from './process-tree';

const NAME = 'hour.TextGrid';
const EDITS = 12;

/** Waits until a process has had nothing to do for a second, and gives all the CPU time that it has used. */
async function cpuMsWhenQuiet(pid: number) {
  for (let before = -Infinity; ; await sleep(1000)) {
    const now = cpuMsOf(pid);
    if (now - before <= 10) return now;
    before = now;
  }
}

/** Each edit changes a tone somewhere else in the hour. The review queue is listed only once the flags are current. */
export async function editsInAnHourLongGrid() {
  const [folder, cache] = [scratch(), scratch()];
  const [file] = synthesiseCorpus({ files: 1, minDurationSec: 3600 });
  writeFileSync(join(folder, NAME), writeGrid(file.grid(), 'long'));
  writeFileSync(join(folder, 'hour.wav'), encodeWav(file.samples(), file.sampleRate));
  for (const state of ['cold', 'warm']) {
    const server = await startServer(folder, { cache });
    await server.open(NAME);
    await server.idle(1, 900_000);
    let before = await cpuMsWhenQuiet(server.pid);
    report(
      `opening, ${state} cache`,
      `${(before / 1000).toFixed(1)} s of CPU, ${peakMbOf(server.pid).toFixed(0)} MB`,
    );
    const [untilFlags, inAll] = [[], []];
    for (let edit = 1; edit <= EDITS; edit++) {
      const text = server.text(NAME);
      const [old] = /xmax = \S+ \s+text = "[a-z]+[aeiou]4"/.exec(
        text.slice(text.indexOf('"syllables"') + 100_000 * edit),
      );
      await server.type(NAME, old, old.replace('4"', '2"'));
      await server.request('intona/review/list', { limit: 1 });
      untilFlags.push(cpuMsOf(server.pid) - before);
      await server.ask('hover', NAME, { position: server.rangeOf(NAME, old.replace('4"', '2"')).end });
      const now = await cpuMsWhenQuiet(server.pid);
      inAll.push(now - before);
      before = now;
    }
    const summary = (costs: number[]) =>
      `mean ${mean(costs).toFixed(0)} ms of CPU, median ${median(costs).toFixed(0)}`;
    report('an edit, until its flags are current', summary(untilFlags));
    report('with a hover, the index of neighbours and garbage collection', summary(inAll));
    report('peak memory', `${peakMbOf(server.pid).toFixed(0)} MB`);
    await server.stop();
  }
}
