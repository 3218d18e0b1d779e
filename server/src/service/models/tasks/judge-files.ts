import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { type TrainedJudge, FlagCollector, type Judged } from '../flags';
import { loadJudge } from '../../../judges/registry';
import { eachLoaded } from '../training-set';

/** Judges the files of a large corpus that lay outside the training sample. */
export default async function judgeFilesTask(
  { trained, entries, top }: { trained: TrainedJudge; entries: Entry[]; top?: number },
  context: TaskContext,
): Promise<Judged> {
  const collector = new FlagCollector(await loadJudge(trained.judge), trained, top);
  for await (const { annotation, takes } of eachLoaded(context, entries, () => true))
    collector.add(annotation, takes);
  return collector.result;
}
