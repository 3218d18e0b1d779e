import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../server/src/base/collections';
import { median } from '../../server/src/base/numbers';
import { textOf } from '../../server/src/judges/break/text';
import { detection } from '../../server/src/judges/metrics';
import {
  breaksOf,
  crossJudge,
  findPlantedBreaks,
  flagSingleEdits,
  PLANTINGS,
  realTakes,
  takeOf,
} from '../support/breaks';
import { corpusPath } from '../support/corpora';
import { startServer } from '../support/lsp';
import { costOf, INTONA, measure, percent, PYTHON, report, scratch } from './measure';
import { busyMsOf } from './process-tree';
import { reportReliability } from './reliability';

export function evaluation() {
  for (const set of ['mandarin-breaks', 'mandarin-50', 'mandarin-tones', 'english-read']) {
    const run = measure([...INTONA, 'evaluate', 'break', corpusPath(set)]);
    report(`intona evaluate break ${set}`, costOf(run));
    console.log(run.stdout);
  }
}

export function againstLogisticRegression() {
  const [training, tested, model] = [scratch(), scratch(), join(scratch(), 'model')];
  const names = readdirSync(corpusPath('mandarin-breaks')).sort();
  names.forEach((name, at) =>
    copyFileSync(corpusPath('mandarin-breaks', name), join(at % 5 ? training : tested, name)),
  );
  const given = names
    .filter((_name, at) => at % 5 === 0)
    .flatMap((name) => breaksOf(takeOf(readFileSync(join(tested, name), 'utf8'))).slice(0, -1));
  const f1sOf = (predicted) => {
    const outcomes = given.map((label, at) => ({ given: Number(label), predicted: Number(predicted[at]) }));
    return `F1 ${[1, 2, 3].map((level) => detection(outcomes, level).f1).join(', ')}`;
  };

  // The baseline gets our word segmentation, with its parts of speech.
  const wordsIn = (name) =>
    textOf(takeOf(readFileSync(corpusPath('mandarin-breaks', name), 'utf8')).speech, true).words;
  const words = join(scratch(), 'words.json');
  writeFileSync(words, JSON.stringify(Object.fromEntries(names.map((name) => [name, wordsIn(name)]))));

  const env = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const peer = measure([PYTHON, join(import.meta.dirname, 'break-baseline.py'), training, tested, words], {
    env,
  });
  const train = measure([...INTONA, 'train', 'break', training, '--out', model]);
  const predict = measure([...INTONA, 'predict', 'break', tested, '--model', model, '--format', 'json']);
  const byFile = groupBy(JSON.parse(predict.stdout), ({ file }) => basename(file));
  const ours = [...byFile.values()].flatMap((rows) => rows.slice(0, -1).map(({ label }) => label));
  report(
    'praatio and scikit-learn: train on four fifths, predict the rest',
    `${f1sOf(JSON.parse(peer.stdout))}; ${costOf(peer)}`,
  );
  report('intona train break', costOf(train));
  report('intona predict break', `${f1sOf(ours)}; ${costOf(predict)}`);
  report('times as fast (CPU)', (peer.cpuSec / (train.cpuSec + predict.cpuSec)).toFixed(1));
}

/** The first two quarters served to choose the settings of suspicion. */
export async function plantedErrors() {
  const takes = await realTakes('mandarin-breaks');
  for (const [kind, plant] of Object.entries(PLANTINGS)) {
    const ranked = [3, 4].flatMap((quarter) => {
      const found = findPlantedBreaks(takes.slice(2000 * (quarter - 1), 2000 * quarter), plant, quarter);
      report(
        `${kind}, quarter ${quarter}, ${found.planted} planted: top 50, top k; planted among those shown`,
        `${percent(found.top50)}, ${percent(found.topK)}; ${found.plantedShown} of ${found.shown}`,
      );
      return found.ranked;
    });
    reportReliability(ranked);
  }
}

export async function singleEditsOfMandarin50() {
  const counts = flagSingleEdits(crossJudge(await realTakes('mandarin-50')).cases);
  for (const [kind, { made, flagged }] of Object.entries(counts).sort())
    report(kind, `${flagged} of ${made} shown`);
}

export function untouchedCorpora() {
  for (const set of ['mandarin-50', 'mandarin-breaks']) {
    const run = measure([...INTONA, 'check', corpusPath(set), '--format', 'json']);
    const { files, findings } = JSON.parse(run.stdout);
    const shown = findings.filter(({ severity }) => severity !== 'hint');
    const per100 = (some) => ((100 * some.length) / files).toFixed(1);
    report(`intona check ${set}, cold cache`, costOf(run));
    report(
      'findings above hint per 100 sentences: all, suspect-break',
      `${per100(shown)}, ${per100(shown.filter(({ rule }) => rule === 'suspect-break'))}`,
    );
  }
}

export async function rescoringAnEdit() {
  const folder = scratch();
  cpSync(corpusPath('mandarin-50'), folder, { recursive: true, dereference: true });
  const server = await startServer(folder, { cache: scratch() });
  await server.idle();
  const times = [];
  for (const name of readdirSync(folder).filter((own) => own.endsWith('.TextGrid'))) {
    await server.open(name);
    const last = /\p{Script=Han}4/u.exec(server.text(name))[0];
    const flagCount = () => server.rules(name).filter((rule) => rule === 'suspect-break').length;
    const [before, began] = [flagCount(), busyMsOf(server.pid)];
    await server.type(name, last, last[0]);
    await server.until(() => flagCount() > before);
    times.push(busyMsOf(server.pid) - began);
  }
  await server.stop();
  report(
    'from deleting the last break to its flag, CPU: first, median, longest later',
    [times[0], median(times), Math.max(...times.slice(1))].map((ms) => `${ms.toFixed(0)} ms`).join(', '),
  );
}
