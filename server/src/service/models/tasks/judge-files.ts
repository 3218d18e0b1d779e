import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { type Bench, FlagCollector, type Judged } from '../flags';
import { loadJudge } from '../judges';
import { eachLoaded } from '../training-set';

/** Judges the files of a large corpus that lay outside the training sample. */
export default async function judgeFilesTask(
  { bench, entries, top }: { bench: Bench; entries: Entry[]; top?: number },
  context: TaskContext,
): Promise<Judged> {
  const collector = new FlagCollector(await loadJudge(bench.judge), bench, top);
  for await (const { annotation, takes } of eachLoaded(context, entries, () => true))
    collector.add(annotation, takes);
  return collector.result;
}
