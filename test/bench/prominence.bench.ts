import { symlinkSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cancellation } from '../../server/src/base/cancel';
import { groupBy } from '../../server/src/base/collections';
import { judge, labeller } from '../../server/src/judges/prominence';
import { scores } from '../../server/src/judges/prominence/evaluate';
import { extractorOf } from '../../server/src/judges/prominence/paper-features';
import { svmMargins } from '../../server/src/models/svm/svm';
import { corpusPath } from '../support/corpora';
import { FRENCH_CONFIG, frenchFiles, judgeWithPlantedErrors } from '../support/prominence';
import { foldsOf, forTraining, takesAt } from '../support/takes';
import { costOf, INTONA, measure, PYTHON, report, scratch, withCpuSec } from './measure';
import { reportReliability } from './reliability';

const SCIKIT_LEARN = `
import json, sys, time, numpy as np
from sklearn.svm import SVC
training, labels, tested = [np.array(part, float) for part in json.load(open(sys.argv[1]))]
began = time.process_time()
centre, spread = np.nanmean(training, 0), np.nanstd(training, 0)
scaled = lambda rows: np.nan_to_num((rows - centre) / spread)
svm = SVC(gamma="auto", class_weight="balanced").fit(scaled(training), labels)
print(json.dumps([(svm.predict(scaled(tested)) > 0).tolist(), time.process_time() - began]))
`;

function configuredCorpus() {
  const folder = scratch();
  for (const name of readdirSync(corpusPath('french-prominence')))
    symlinkSync(corpusPath('french-prominence', name), join(folder, name));
  writeFileSync(join(folder, 'intona.json'), JSON.stringify(FRENCH_CONFIG));
  return folder;
}

export function crossValidation() {
  const folders = {
    'without intona.json': corpusPath('french-prominence'),
    'with intona.json': configuredCorpus(),
  };
  for (const [name, folder] of Object.entries(folders)) {
    const run = measure([...INTONA, 'evaluate', 'prominence', folder]);
    console.log(run.stdout);
    report(`evaluate, ${name}`, costOf(run));
  }
}

/** Nothing was chosen on this corpus. Each speaker's accented words are predicted from the other speakers'. */
export async function otherLanguage() {
  const takes = (await takesAt(corpusPath('english-accents'))).filter(
    (take) => judge.subjectsOf(take).length > 0,
  );
  const [given, found] = [[], []];
  for (const [speaker, own] of groupBy(takes, (take) => take.speaker)) {
    const model = labeller.train(
      takes.filter((take) => take.speaker !== speaker),
      forTraining(),
    );
    given.push(...own.flatMap(({ speech }) => speech.words.map((word) => word.isProminent)));
    found.push(
      ...own.flatMap((take) => labeller.predict(model, take).map(({ label }) => label === 'prominent')),
    );
  }
  report(`english-accents, ${given.length} words: precision, recall, F1`, scores(given, found).join(', '));
  report(
    'with every word called prominent',
    scores(
      given,
      given.map(() => true),
    ).join(', '),
  );
}

export function commands() {
  const [folder, model] = [corpusPath('french-prominence'), join(scratch(), 'model')];
  report('train', costOf(measure([...INTONA, 'train', 'prominence', folder, '--out', model])));
  report('predict', costOf(measure([...INTONA, 'predict', 'prominence', folder, '--model', model])));
  const env = { INTONA_CACHE_DIR: scratch() };
  for (const name of ['check, first run', 'check, cached'])
    report(name, costOf(measure([...INTONA, 'check', folder], { env })));
}

export async function suspects() {
  const files = await frenchFiles();
  const clean = judgeWithPlantedErrors(files, 0);
  report("the judge's own models", clean.summary);
  report('flags shown on the corpus as it is', `${clean.shown} of ${clean.judged} labels`);
  const { planted, shown, plantedAmong, assessments } = judgeWithPlantedErrors(files, 0.01);
  reportReliability(assessments);
  for (const [name, count] of [
    ['shown', shown],
    ['the top 50', 50],
    ['the top k', planted],
  ])
    report(`with ${planted} labels swapped, planted among ${name}`, `${plantedAmong(count)} of ${count}`);
}

export async function svmAgainstScikitLearn() {
  const [tested, ...others] = foldsOf((await frenchFiles()).flat());
  const [training, never] = [others.flat(), new Cancellation()];
  const groups = ['movement', 'contour', 'temporal', 'prosVec'];
  const extractors = groups.map((group) => extractorOf(group, training, [...training, ...tested], never));
  for (const count of [3, 4]) {
    const rowsOf = (takes) =>
      takes.flatMap((take) => {
        const parts = extractors.slice(0, count).map((extract) => extract(take));
        return take.speech.words.map((_, word) => parts.flatMap((part) => [...part[word]]));
      });
    const labelsOf = (takes) => takes.flatMap(({ speech }) => speech.words.map((word) => word.isProminent));
    const data = [rowsOf(training), labelsOf(training), rowsOf(tested)];
    const [ours, ourSec] = withCpuSec(() => svmMargins(...data, never).map((margin) => margin > 0));
    const path = join(scratch(), 'data.json');
    writeFileSync(path, JSON.stringify(data));
    const [theirs, theirSec] = JSON.parse(measure([PYTHON, '-c', SCIKIT_LEARN, path]).stdout);
    const agreed = (100 * ours.filter((label, word) => label === theirs[word]).length) / ours.length;
    const [ourF1, theirF1] = [ours, theirs].map((found) => scores(labelsOf(tested), found)[2]);
    report(
      groups.slice(0, count).join(', '),
      `F1 ${ourF1} against ${theirF1}; ${agreed.toFixed(1)}% alike; ${(theirSec / ourSec).toFixed(0)} times as fast`,
    );
  }
}
