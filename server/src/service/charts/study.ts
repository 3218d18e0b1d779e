import { UserError } from '../../base/errors';
import { cached } from '../../corpus/cache';
import type { Task } from '../../corpus/jobs';
import { judgeInfo, type JudgeName } from '../../judges/registry';
import { materialFor, subjectsIn } from '../models/labelling';
import type { Material } from '../models/training-set';
import type { ChartContext } from './context';

/** Runs a task on the files with a judge's labels, once for each state of the corpus. */
export async function study<Input extends Material, Output>(
  context: ChartContext,
  task: Task<Input, Output>,
  labels: JudgeName,
  options: Omit<NoInfer<Input>, keyof Material>,
  tier?: string,
): Promise<Output> {
  const { corpus, work } = context;
  const survey = await context.survey(true);
  const key = corpus.cache.key(task.address[1], survey.fingerprint, labels, tier, options);
  return cached(corpus.cache, key, () => {
    work.progress('Training models', 0, 1);
    if (labels !== 'break' && subjectsIn(survey, labels).length === 0)
      throw new UserError(`${judgeInfo(labels).unused}.`);
    const material = materialFor(survey, labels, tier);
    if (material.entries.length === 0) throw new UserError('No file has speech.');
    return corpus.jobs.run(task, { ...material, ...options } as Input, work.cancellation);
  });
}
