import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { type TrainedJudge, FlagCollector, type Judged } from '../flags';
import { loadJudge } from '../../../judges/registry';
import { collectFlags, loadMaterial } from '../training-set';

/** Judges the files of a large corpus that lay outside the training sample. */
export default async function judgeFilesTask(
  { trained, entries, top }: { trained: TrainedJudge; entries: Entry[]; top?: number },
  context: TaskContext,
): Promise<Judged> {
  const collector = new FlagCollector(await loadJudge(trained.judge), trained, top);
  for (const entry of entries)
    collectFlags(
      context,
      collector,
      await loadMaterial(context, { entries: [entry], family: trained.family }),
    );
  return collector.result;
}
