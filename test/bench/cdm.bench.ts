import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cancellation } from '../../server/src/base/cancel';
import { median, sum } from '../../server/src/base/numbers';
import { trainCdm } from '../../server/src/judges/cdm/train';
import { leafCount } from '../../server/src/models/cdm/inspect';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { takesAt } from '../support/takes';
import { costOf, INTONA, kaldi, measure, report, scratch, withCpuSec } from './measure';
import { cpuMsOf } from './process-tree';

const never = new Cancellation();
const filesIn = (folder: string, extension: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith(extension));

const [LEAVES, PASSES] = [1000, 4];

/** Both grow one tree and run Viterbi passes over single Gaussians. Neither's time includes making features. */
export async function trainingBesideKaldi() {
  const takes = await takesAt(corpusPath('mandarin-tones'), scratch());
  const frames = sum(takes.map(({ pitch }) => pitch.hz.length));
  const cwd = scratch();
  const phoneCount = writeKaldiInput(cwd, takes);
  const env = { PATH: `${kaldi('.')}:${process.env.PATH}` };
  const run = (...args) =>
    measure(['bash', join(import.meta.dirname, 'kaldi-training.sh'), ...args.map(String)], { cwd, env });
  run('prepare', phoneCount);
  const [tree, passes] = [run('tree', LEAVES), run('passes', PASSES)];
  const rate = (sec: number) => `${Math.round((PASSES * frames) / sec / 1000)},000 frames per CPU s`;
  report(
    `Kaldi, ${/gaussians (\d+)/.exec(tree.stdout)[1]} Gaussians, tree, graphs and ${PASSES} Viterbi passes`,
    rate(tree.cpuSec + passes.cpuSec),
  );
  report('Kaldi, the passes alone', rate(passes.cpuSec));

  for (const [method, slackFrames] of [
    ['viterbi', 3],
    ['viterbi', 20],
    ['baum-welch', 0],
  ] as const) {
    const recipe = { method, slackFrames, passes: [PASSES], leafBudget: LEAVES, mdlFactor: 0 };
    const [model, sec] = withCpuSec(() => trainCdm(takes, 'phone', never, { recipe }));
    report(
      `ours, ${leafCount(model)} Gaussians, ${method}, boundaries within ${slackFrames} frames`,
      `${rate(sec)}, ${(passes.cpuSec / sec).toFixed(1)} times Kaldi's passes alone`,
    );
  }
}

/** Gives the number of phones. */
function writeKaldiInput(folder: string, takes) {
  const phones = [...new Set(takes.flatMap(({ speech }) => speech.phones.map(({ base }) => base)))];
  const matrix = ({ cepstra, voice }, at: number) => {
    const cells = Array.from(cepstra, (value: number, cell) => {
      const centred = value - voice.cepstra.means[cell % 13];
      return `${cell % 13 ? ' ' : '\n'}${centred.toFixed(3)}`;
    });
    return `u${at} [${cells.join('')} ]\n`;
  };
  const transcript = ({ speech }, at: number) =>
    `u${at} ${speech.phones.map(({ base }) => phones.indexOf(base) + 1).join(' ')}\n`;
  const states = [0, 1, 2].map(
    (state) =>
      `<State> ${state} <PdfClass> ${state} <Transition> ${state} 0.75 <Transition> ${state + 1} 0.25 </State>`,
  );
  const entry = `<ForPhones> ${phones.map((_phone, at) => at + 1).join(' ')} </ForPhones> ${states.join(' ')} <State> 3 </State>`;
  writeFileSync(join(folder, 'feats.txt'), takes.map(matrix).join(''));
  writeFileSync(join(folder, 'text'), takes.map(transcript).join(''));
  writeFileSync(join(folder, 'topo'), `<Topology> <TopologyEntry> ${entry} </TopologyEntry> </Topology>\n`);
  return phones.length;
}

/** Eighteen copies of mandarin-tones are 10.6 hours. They share their F0 and MFCCs in the cache. */
export function tenHours() {
  const [source, folder, env] = [corpusPath('mandarin-tones'), scratch(), { INTONA_CACHE_DIR: scratch() }];
  for (let copy = 0; copy < 18; copy++) {
    const target = join(folder, `copy-${copy}`);
    cpSync(source, target, { recursive: true, dereference: true, filter: (path) => !path.endsWith('.flac') });
    for (const name of filesIn(source, '.flac')) symlinkSync(join(source, name), join(target, name));
  }
  const train = ['train', 'tone', folder, '--out', join(scratch(), 'model')];
  for (const args of [train, [...train, '--focus', 'tone'], ['check', folder]]) {
    const run = measure([...INTONA, ...args], { env });
    report(args.filter((arg) => !arg.includes('/') && arg !== '--out').join(' '), costOf(run));
  }
}

export async function inTheEditor() {
  const [folder, name] = [scratch(), '000001.TextGrid'];
  cpSync(corpusPath('mandarin-50'), folder, { recursive: true, dereference: true });
  let began = performance.now();
  const server = await startServer(folder, { cache: scratch() });
  await server.open(name);
  const [right, wrong] = ['"uai4"', '"uai1"'];
  const isFlagged = () => server.rules(name).includes('suspect-tone');
  await server.type(name, right, wrong);
  await server.until(isFlagged);
  report(
    'mandarin-50, cold cache: from the start to a tone flag',
    `${((performance.now() - began) / 1000).toFixed(1)} s, ${(cpuMsOf(server.pid) / 1000).toFixed(1)} CPU s`,
  );

  await server.idle();
  const times = [];
  for (let run = 0; run < 9; run++) {
    await server.type(name, wrong, right);
    await server.until(() => !isFlagged());
    began = performance.now();
    await server.type(name, right, wrong);
    await server.until(isFlagged);
    times.push(performance.now() - began);
  }
  report('from typing a wrong tone to its flag', `${median(times).toFixed(0)} ms`);
  await server.stop();
}

/** The corpus's own boundaries are the reference; the aligner trains on, and starts from, disturbed ones. */
