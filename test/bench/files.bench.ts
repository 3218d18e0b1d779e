import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { readGridFile } from '../../server/src/textgrid/file';
import type { TierData } from '../../server/src/textgrid/grid';
import { writeGrid } from '../../server/src/textgrid/write';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { costOf, INTONA, measure, PRAAT, PYTHON, report, scratch, withCpuSec } from './measure';

const BYTES_PER_ITEM = 122;
const PHONES = ['a', 'i', 'u', 'p', 't', 'k', 's', 'm', 'n', 'sh', 'ai', ''];

/** Words and phones with times in whole samples, as an aligner writes them. `change` may alter each tier. */
function longGrid(megabytes: number, change = (tier: TierData) => tier) {
  const random = new Random(1);
  const times = [0];
  const phoneCount = 4 * Math.round((megabytes * 1e6) / BYTES_PER_ITEM / 5);
  for (let samples = 0; times.length <= phoneCount;)
    times.push((samples += 1500 + random.below(4000)) / 44100);
  const extent = { start: 0, end: times.at(-1) };
  const tierOf = (name: string, step: number): TierData => {
    const cuts = times.filter((_, at) => at % step === 0);
    const labels = cuts.slice(1).map(() => Array.from({ length: step }, () => random.pick(PHONES)).join(''));
    return { kind: 'interval', name, ...extent, starts: cuts.slice(0, -1), ends: cuts.slice(1), labels };
  };
  return writeGrid({ ...extent, tiers: [tierOf('a', 4), tierOf('b', 1)].map(change) }, 'long');
}

/** Of every hundred intervals, relabels one, moves one's end and splits one, from `first` on. */
const edits = (first: number) => (tier: TierData) => {
  const [starts, ends, labels] = [[], [], []];
  tier.labels.forEach((label, item) => {
    const [start, end, turn] = [ends.at(-1) ?? 0, tier.ends[item], (item % 100) - first];
    const cuts = turn === 10 ? [end - 0.025] : turn === 20 ? [(start + end) / 2, end] : [end];
    for (const cut of cuts) {
      starts.push(ends.at(-1) ?? 0);
      ends.push(cut);
      labels.push(turn === 0 ? `new${first}` : label);
    }
  });
  return { ...tier, starts, ends, labels };
};

function saved(content: string | Uint8Array, name = 'grid.TextGrid') {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

const praat = (script: string, runs = 3) =>
  measure([PRAAT, '--no-pref-files', '--run', saved(script, 'bench.praat')], { runs });

const cpuMs = (action: () => unknown) => 1000 * withCpuSec(action)[1];

export function reading() {
  const text = longGrid(10);
  const files = {
    '10 MB': saved(text),
    'the same in UTF-16': saved(Buffer.from(`\ufeff${text.replaceAll('"sh"', '"ʃ"')}`, 'utf16le').swap16()),
  };
  const startUp = praat('x = 1').cpuSec;
  for (const [name, path] of Object.entries(files)) {
    const rounds = 20;
    const read = () => readGridFile(readFileSync(path));
    const firstMs = cpuMs(read);
    const oursMs = cpuMs(() => Array.from({ length: rounds }, () => void read())) / rounds;
    const script = `for round to ${rounds}\nRead from file: "${path}"\nRemove\nendfor`;
    const praatMs = (1000 * (praat(script).cpuSec - startUp)) / rounds;
    const figure = `${oursMs.toFixed(0)} ms (first ${firstMs.toFixed(0)}), Praat ${praatMs.toFixed(0)} ms`;
    report(`${name}, CPU time per read`, `${figure}: ${(praatMs / oursMs).toFixed(1)} times as fast`);
  }
}

export function tenMegabyteCommands() {
  const [base, ours, theirs] = [undefined, edits(3), edits(53)].map((change) => saved(longGrid(10, change)));
  const out = join(scratch(), 'out.TextGrid');
  report('size', `${(statSync(base).size / 1e6).toFixed(1)} MB`);
  for (const args of [
    ['diff', base, ours],
    ['merge', base, ours, theirs, '--out', out],
    ['agree', ours, theirs],
    ['convert', base, '--to', 'short', '--out', out],
    ['convert', base, '--to', 'binary', '--out', out],
  ]) {
    report(
      `intona ${args[0]} ${args[0] === 'convert' ? args[3] : ''}`,
      costOf(measure([...INTONA, ...args], { runs: 3 })),
    );
  }
  report(
    'Praat, convert short',
    costOf(praat(`Read from file: "${base}"\nSave as short text file: "${out}"`)),
  );
  const praatio = `from praatio import textgrid as t; t.openTextgrid("${base}", True).save("${out}", "short_textgrid", True)`;
  report('praatio, convert short', costOf(measure([PYTHON, '-c', praatio])));
}

export async function tenMegabyteRequests() {
  const [folder, other] = [scratch(), saved(longGrid(10, edits(3)))];
  const server = await startServer(folder, { cache: scratch() });
  await server.open('open.TextGrid', longGrid(10).replaceAll(' \n', '\n'));
  const [uri, older] = [server.uri('open.TextGrid'), `file://${other}`];
  const requests = {
    'textDocument/formatting': { textDocument: { uri }, options: {} },
    'intona/compare': { uri, older },
    'intona/agreement': { a: uri, b: older, options: { tolerance: 0.02 }, limit: 500 },
    'intona/convert': { uri, to: 'short' },
  };
  for (const [method, params] of Object.entries(requests)) {
    const began = performance.now();
    await server.request(method, params);
    report(method, `${(performance.now() - began).toFixed(0)} ms`);
  }
  await server.stop();
}

export function twoHundredMegabytes() {
  const [path, out] = [saved(longGrid(200)), join(scratch(), 'out.TextGrid')];
  report('size', `${(statSync(path).size / 1e6).toFixed(0)} MB`);
  report('intona check --no-models', costOf(measure([...INTONA, 'check', '--no-models', path])));
  report('intona convert long', costOf(measure([...INTONA, 'convert', path, '--to', 'long', '--out', out])));
  report('intona diff', costOf(measure([...INTONA, 'diff', path, out])));
  truncateSync(path, 400e6);
  report('the refusal of 400 MB', costOf(measure([...INTONA, 'check', '--no-models', path])));
}

export function eightThousandGrids() {
  const folder = corpusPath('mandarin-breaks');
  for (const command of ['diff', 'agree'])
    report(`intona ${command}`, costOf(measure([...INTONA, command, folder, folder])));
}
