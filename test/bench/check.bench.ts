import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, quantile } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { costOf, INTONA, measure, PRAAT, report, scratch } from './measure';
import { cpuMsOf, peakMbOf } from './process-tree';

const ms = (value: number) => `${value.toFixed(0)} ms`;

export function startUp() {
  const runs = 20;
  const bare = measure([process.execPath, '-e', ''], { runs }).wallSec;
  report('bare Node', ms(1000 * bare));
  for (const args of [['--version'], ['check', '--no-models', 'test/fixtures/faults/gap.TextGrid']])
    report(
      `intona ${args.join(' ')}`,
      `${ms(1000 * (measure([...INTONA, ...args], { runs }).wallSec - bare))} more`,
    );
}

export function checkingAgainstPraatReading() {
  const folder = corpusPath('mandarin-breaks');
  const script = join(scratch(), 'read.praat');
  writeFileSync(
    script,
    `list = Create Strings as file list: "grids", "${folder}/*.TextGrid"
    count = Get number of strings
    for index to count
      selectObject: list
      name$ = Get string: index
      Read from file: "${folder}/" + name$
      Remove
    endfor`,
  );
  const praat = measure([PRAAT, '--no-pref-files', '--run', script], { runs: 5 });
  const ours = measure([...INTONA, 'check', '--no-models', folder], { runs: 5 });
  report('Praat, reading only', costOf(praat));
  report('intona check --no-models', costOf(ours));
  report("our time over Praat's", (ours.wallSec / praat.wallSec).toFixed(2));
}

/** All of a cold check: decoding, F0, MFCCs, training and judging. */
export function checkingWithModelsAgainstPraatF0() {
  const folder = corpusPath('mandarin-tones');
  const script = join(scratch(), 'track.praat');
  const recordings = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.flac'),
  );
  const steps = recordings.map(
    (path) => `Read from file: "${join(folder, path)}"
    To Pitch (ac): 0, 75, 15, "no", 0.03, 0.45, 0.01, 0.35, 0.14, 600
    select all
    Remove`,
  );
  writeFileSync(script, steps.join('\n'));
  const praat = measure([PRAAT, '--no-pref-files', '--run', script]);
  const ours = measure([...INTONA, 'check', folder]);
  report('Praat, F0 only', costOf(praat));
  report('intona check', costOf(ours));
  report("our CPU time over Praat's", (ours.cpuSec / praat.cpuSec).toFixed(2));
}

export async function openingManyFiles() {
  const server = await startServer(corpusPath('mandarin-breaks'), {
    cache: scratch(),
    settings: { analyseAudio: false },
  });
  await server.idle();
  report(
    'until all 7,999 texts are checked and indexed',
    `${ms(cpuMsOf(server.pid))} of CPU, ${peakMbOf(server.pid).toFixed(0)} MB`,
  );
  await server.stop();
}

/** A clear break is deleted from one open file, so that there is a flag to wait for. */
export async function flagsOnMandarin50() {
  const [folder, cache, name] = [corpusPath('mandarin-50'), scratch(), '000003.TextGrid'];
  const original = readFileSync(join(folder, name), 'utf8');
  const [marked] = /"\p{Script=Han}3[^"]*"/u.exec(original);
  const unmarked = marked.replace('3', '');
  for (const state of ['cold', 'warm']) {
    const began = performance.now();
    const server = await startServer(folder, { cache });
    await server.open(name, original.replace(marked, unmarked));
    await server.until(() => server.rules(name).includes('suspect-break'));
    report(`from starting the server to the flag, ${state} cache`, ms(performance.now() - began));
    await server.idle();
    report(`and to the end of all analysis`, ms(performance.now() - began));
    if (state === 'warm') await timeRescoring(server, name, marked, unmarked);
    await server.stop();
  }
}

async function timeRescoring(server, name: string, marked: string, unmarked: string) {
  const times = [];
  for (let run = 0; run < 10; run++) {
    await server.type(name, unmarked, marked);
    const began = performance.now();
    await server.type(name, marked, unmarked);
    await server.until(() => server.rules(name).includes('suspect-break'));
    times.push(performance.now() - began);
  }
  report('from an edit to its flag, median', ms(median(times)));
  await sleep(2000);
  const before = cpuMsOf(server.pid);
  await sleep(5000);
  report('CPU time in 5 idle seconds', ms(cpuMsOf(server.pid) - before));
}

export async function typingWhileModelsTrain() {
  const folder = corpusPath('mandarin-tones');
  const name = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) =>
    path.endsWith('.TextGrid'),
  );
  const server = await startServer(folder, { cache: scratch() });
  await server.open(name);
  const times = [];
  let isTraining = true;
  server.idle().then(() => (isTraining = false));
  for (let flip = 0; isTraining; flip++) {
    const began = performance.now();
    await server.type(name, ...(flip % 2 ? ['xmin  =', 'xmin ='] : ['xmin =', 'xmin  =']));
    times.push(performance.now() - began);
    await sleep(100);
  }
  const [usual, slow] = [0.5, 0.95].map((share) => ms(quantile(times, share)));
  report(`${times.length} keystrokes to diagnostics`, `median ${usual}, 95th percentile ${slow}`);
  await server.stop();
}
