import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../../server/src/base/numbers';
import { Inventory } from '../../server/src/corpus/inventory';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { report, scratch } from './measure';
import { busyMsOf, peakMbOf } from './process-tree';

const NAME = 'open.TextGrid';

const timerFor =
  (pid: number) =>
  async (what: string, action: () => Promise<unknown>, prepare = async () => {}, runs = 3) => {
    const [wall, busy] = [[], []];
    for (let run = 0; run < runs; run++) {
      await prepare();
      const before = [performance.now(), busyMsOf(pid)];
      await action();
      wall.push(performance.now() - before[0]);
      busy.push(busyMsOf(pid) - before[1]);
    }
    report(what, `${median(wall).toFixed(0)} ms; the server was busy for ${median(busy).toFixed(0)} ms`);
  };

function reportPeakMemory(pid: number) {
  report("the server's peak memory", `${peakMbOf(pid).toFixed(0)} MB`);
}

/** Each request follows a keystroke, so that nothing is answered from an earlier request's work. */
async function requestsOn(minDurationSec: number) {
  const text = writeGrid(synthesiseCorpus({ files: 1, minDurationSec })[0].grid(), 'long');
  const folder = scratch();
  writeFileSync(join(folder, NAME), text);
  const server = await startServer(folder, { cache: scratch() });
  await server.idle();
  const timed = timerFor(server.pid);
  await server.open(NAME, text);
  report('size', `${(Buffer.byteLength(text) / 1e6).toFixed(2)} MB`);

  const position = server.rangeOf(NAME, 'sil').start;
  const range = { start: position, end: { line: position.line + 100, character: 0 } };
  let flip = 0;
  const type = () => server.type(NAME, ['"sil"', '"sp" '][flip++ % 2], ['"sil"', '"sp" '][flip % 2]);
  await timed('keystroke to diagnostics', type, undefined, 15);
  const requests = {
    'semanticTokens/range': { range },
    foldingRange: {},
    selectionRange: { positions: [position] },
    documentSymbol: {},
    inlayHint: { range },
    completion: { position },
    linkedEditingRange: { position },
    codeAction: { range: { start: position, end: position }, context: { diagnostics: [] } },
    rename: { position, newName: 'pau' },
  };
  for (const [method, params] of Object.entries(requests)) {
    await timed(method, () => server.ask(method, NAME, params), type);
  }
  for (const name of ['splitInterval', 'mergeWithNext']) {
    const command = { command: `intona.server.${name}`, arguments: [{ uri: server.uri(NAME), position }] };
    await timed(
      `${name}, until it is applied`,
      () => server.request('workspace/executeCommand', command),
      type,
      5,
    );
  }
  const split = { command: 'intona.server.splitInterval', arguments: [{ uri: server.uri(NAME), position }] };
  await timed(
    'split the first interval of a tier, and apply that',
    () => server.request('workspace/executeCommand', split).then(() => server.checked(NAME)),
    type,
  );
  reportPeakMemory(server.pid);
  await server.stop();
}

export const smallGrid = () => requestsOn(60);
export const tenMegabyteGrid = () => requestsOn(4400);

export async function acrossEightThousandGrids() {
  const server = await startServer(corpusPath('mandarin-breaks'), {
    cache: scratch(),
    settings: { analyseAudio: false },
  });
  const timed = timerFor(server.pid);
  await server.idle();
  const name = '000488.TextGrid';
  await server.open(name);
  const position = server.rangeOf(name, 'shi4').start;
  await timed('references to "shi4"', () => server.ask('references', name, { position, context: {} }));
  await timed('rename "shi4"', () => server.ask('rename', name, { position, newName: 'si4' }));
  await timed('workspace symbols, common', () => server.request('workspace/symbol', { query: 'shi4' }));
  await timed('workspace symbols, absent', () => server.request('workspace/symbol', { query: 'qqq' }));
  await server.stop();
}

export function inventoryOfAHundredThousandGrids() {
  const inventory = new Inventory();
  const used = () => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  const [before, began] = [used(), performance.now()];
  const phones = Array.from({ length: 200 }, (_, index) => `p${index}`);
  const counts = Array(40).fill(1);
  for (let file = 0; file < 100_000; file++) {
    const labels = phones.slice(file % 160, (file % 160) + 40);
    inventory.set(`/corpus/${file}.TextGrid`, { tiers: [{ name: 'phones', labels, counts }] });
  }
  inventory.outliers();
  const figure = `${(performance.now() - began).toFixed(0)} ms, at most ${((used() - before) / 2 ** 20).toFixed(0)} MB`;
  report(`${inventory.gridCount} grids with 40 different phones each`, figure);
}
