import * as v from 'valibot';
import { byFrequency } from '../../base/collections';
import { messageOf, UserError } from '../../base/errors';
import type { Table } from '../../base/table';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { runEach } from '../../corpus/jobs';
import { decodeModel } from '../../corpus/model-file';
import type { TrainOptions } from '../../judges/judge';
import { judgeInfo, type JudgeName, loadLabeller } from '../../judges/registry';
import { type FileSurvey, isOfOtherFamily, type TakeSurvey } from './file-survey';
import type { Survey } from './survey';
import type { Labelled, Wanted } from './tasks/predict';
import { selectEntries } from './training-sample';
import { tasks } from './tasks';
import type { Material, StoredLabeller } from './training-set';

export function trainLabeller(
  corpus: Corpus,
  material: Material,
  options: TrainOptions,
  work: Work,
): Promise<StoredLabeller> {
  work.progress('Training', 0, 1);
  return corpus.jobs.run(tasks.trainLabeller, { ...material, options }, work.cancellation);
}

export function evaluateLabeller(corpus: Corpus, material: Material, work: Work): Promise<Table[]> {
  work.progress('Cross-validating', 0, 1);
  return corpus.jobs.run(tasks.evaluateLabeller, material, work.cancellation);
}

export function predictLabels(
  corpus: Corpus,
  entries: readonly Entry[],
  wanted: Wanted,
  work: Work,
): Promise<Labelled[]> {
  const inputs = entries.map((entry) => ({ ...wanted, entry }));
  return runEach(corpus.jobs, tasks.predict, inputs, work, { stage: 'Predicting', batchSize: 1000 });
}

/** Labels every readable file. `isForeign` says that the model learnt from another language. */
export async function labelCorpus(
  corpus: Corpus,
  { entries, files }: Survey,
  wanted: Wanted,
  work: Work,
): Promise<(Entry & Labelled & { isForeign: boolean })[]> {
  const { family } = wanted.stored;
  // Model files of version 1 call every language but Mandarin "other".
  const isForeign = (file: FileSurvey): boolean =>
    family === 'other'
      ? file.takes.some((take) => take.family === 'mandarin')
      : isOfOtherFamily(file, family);
  const readable = [...files.keys()].filter((at) => !files[at].unreadable);
  const results = await predictLabels(
    corpus,
    readable.map((at) => entries[at]),
    wanted,
    work,
  );
  return readable.map((at, row) => ({ ...entries[at], ...results[row], isForeign: isForeign(files[at]) }));
}

export async function readModel(corpus: Corpus, path: string, name: JudgeName): Promise<StoredLabeller> {
  const labeller = await loadLabeller(name);
  const schema = v.object({
    family: v.string(),
    model: labeller.schema,
    notation: v.optional(
      v.object({
        form: v.string(),
        tiers: v.pipe(v.array(v.object({ name: v.string(), labels: v.array(v.string()) })), v.nonEmpty()),
      }),
    ),
  });
  try {
    return decodeModel(
      corpus.workspace.read(path),
      name,
      schema,
      ({ family, model }: { family: string; model: never }) => ({
        family,
        model: labeller.fromVersion1?.(model) ?? model,
      }),
    );
  } catch (error) {
    throw new UserError(`The model ${path} cannot be used: ${messageOf(error)}.`);
  }
}

/** What the corpus has for a judge to learn, the commonest first. */
export function subjectsIn(survey: Survey, name: JudgeName): string[] {
  return byFrequency(
    survey.files.flatMap(({ takes }) => takes.flatMap(({ subjects }) => subjects[name] ?? [])),
  );
}

export function hasSubject(take: TakeSurvey, { name, subject }: Pick<Material, 'name' | 'subject'>): boolean {
  return take.subjects[name]?.includes(subject) ?? false;
}

/**
 * The labelled takes of the corpus's main language. Without any, the labeller gets all and says what is missing.
 * @param tier For a judge of several tiers. It may be left out where the corpus has only one.
 */
export function materialFor(survey: Survey, name: JudgeName, tier?: string): Material {
  const subjects = subjectsIn(survey, name);
  const subject = tier ?? subjects.at(0) ?? '';
  if (
    judgeInfo(name).isPerTier &&
    (!subjects.includes(subject) || (tier === undefined && subjects.length > 1))
  ) {
    const choices = subjects.map((own) => `"${own}"`).join(', ');
    throw new UserError(choices ? `Choose a tier with --tier: ${choices}.` : `${judgeInfo(name).unused}.`);
  }
  const isUseful = (take: TakeSurvey): boolean =>
    subjects.length === 0 || hasSubject(take, { name, subject });
  const useful = survey.files.flatMap((file) => file.takes).filter(isUseful);
  const family = byFrequency(useful.map((take) => take.family)).at(0) ?? 'other';
  const { sample } = selectEntries(survey, (take) => take.family === family && isUseful(take));
  return { name, family, subject, entries: sample };
}
