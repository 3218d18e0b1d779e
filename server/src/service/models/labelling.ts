import * as v from 'valibot';
import { tally } from '../../base/collections';
import { messageOf, UserError } from '../../base/errors';
import type { Table } from '../../base/table';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { inBatches } from '../../corpus/jobs';
import { decodeModel } from '../../corpus/model-file';
import type { Prediction, TrainOptions } from '../../judges/judge';
import { type Family, type LabellerName, loadLabeller } from './judges';
import type { Survey, TakeSurvey } from './survey';
import { selectEntries } from './training-set';
import { tasks } from './tasks';

/** What a labeller learns from. */
export interface Material {
  readonly name: LabellerName;
  readonly family: Family;
  readonly entries: Entry[];
}

/** What a model file holds. */
export interface StoredLabeller {
  readonly family: Family;
  readonly model: unknown;
}

export async function trainLabeller(
  corpus: Corpus,
  survey: Survey,
  name: LabellerName,
  options: TrainOptions,
  work: Work,
): Promise<unknown> {
  work.progress('Training', 0, 1);
  return corpus.jobs.run(tasks.trainLabeller, { ...materialFor(survey, name), options }, work.cancellation);
}

export async function evaluateLabeller(
  corpus: Corpus,
  survey: Survey,
  name: LabellerName,
  work: Work,
): Promise<Table[]> {
  work.progress('Cross-validating', 0, 1);
  return corpus.jobs.run(tasks.evaluateLabeller, materialFor(survey, name), work.cancellation);
}

/** For each entry, its predictions in time order. */
export function predictLabels(
  corpus: Corpus,
  entries: readonly Entry[],
  name: LabellerName,
  model: unknown,
  work: Work,
): Promise<Prediction[][]> {
  return inBatches(corpus.jobs, entries, work, {
    stage: 'Predicting',
    batchSize: 1000,
    run: (batch) => corpus.jobs.run(tasks.predict, { name, model, entries: batch }, work.cancellation),
  });
}

export async function readModel(corpus: Corpus, path: string, name: LabellerName): Promise<StoredLabeller> {
  const schema = v.object({
    family: v.picklist(['mandarin', 'other']),
    model: (await loadLabeller(name)).schema,
  });
  try {
    return decodeModel(corpus.workspace.read(path), name, schema);
  } catch (error) {
    throw new UserError(`The model ${path} cannot be used: ${messageOf(error)}.`);
  }
}

/** The labelled takes of the corpus's main language. Without any, the labeller gets all and says what is missing. */
export function materialFor(survey: Survey, name: LabellerName): Material {
  const takes = survey.files.flatMap((file) => file.takes);
  const hasLabels = takes.some((take) => take.judges.includes(name));
  const isUseful = (take: TakeSurvey): boolean => !hasLabels || take.judges.includes(name);
  const counts = tally(takes.filter(isUseful).map((take) => take.family));
  const family = (counts.get('mandarin') ?? 0) >= (counts.get('other') ?? 0) ? 'mandarin' : 'other';
  return {
    name,
    family,
    entries: selectEntries(survey, (take) => take.family === family && isUseful(take)).sample,
  };
}
