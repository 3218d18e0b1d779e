import { Cancellation } from '../../server/src/base/cancel';
import { quietWork } from '../../server/src/base/work';
import { Annotation } from '../../server/src/corpus/annotation';
import { Corpus } from '../../server/src/corpus/corpus';
import { buildTakes } from '../../server/src/corpus/takes';
import { DiskCache } from '../../server/src/host/cache';
import { NodeWorkspace } from '../../server/src/host/workspace';
import { assessStretches, planFolds, splitIntoFolds } from '../../server/src/judges/cross-fitting';
import { surveyCorpus } from '../../server/src/service/models/survey';
import { loadBareTakes } from '../../server/src/corpus/takes';
import { readGridFile } from '../../server/src/textgrid/file';
import { tempFolder } from './temp';

/** The takes of a folder, with their sound and voices, analysed on this thread. */
export async function takesAt(folder: string, cacheFolder = tempFolder()) {
  const work = quietWork();
  const context = { workspace: new NodeWorkspace(), cache: new DiskCache(cacheFolder), ...work };
  const jobs = { width: 1, run: (task, input) => task.perform(input, context) };
  const { entries } = await surveyCorpus(new Corpus({ ...context, jobs }, [folder]), work, true);
  return (await Promise.all(entries.map((entry) => loadBareTakes(context, entry)))).flat();
}

/** The first take of a grid's text, with an F0 track if one is given. */
export function takeOf(text: string, { path = 'a.TextGrid', config = {}, pitch = undefined } = {}) {
  const annotation = new Annotation(path, readGridFile(Buffer.from(text)), config);
  const sound = { channels: [], failures: [], givenPitch: pitch };
  return buildTakes({ path, config, defaultSpeaker: '' }, annotation, sound)[0];
}

export const foldsOf = splitIntoFolds;

/** For a judge with one subject. */
export const forTraining = (options = {}) => ({ subject: '', cancellation: new Cancellation(), ...options });

/** Trains a judge as `check` does, and gives each take with a way to assess any version of it. */
export function crossJudge(judge, takes, subject = '') {
  const plan = planFolds(takes);
  const folds = splitIntoFolds(takes, plan);
  const { model, summary } = judge.train(folds, forTraining({ subject }));
  const assess = (version) => assessStretches(plan, version, (part, fold) => judge.assess(model, part, fold));
  return { folds, model, summary, cases: takes.map((take) => ({ take, assess })) };
}
