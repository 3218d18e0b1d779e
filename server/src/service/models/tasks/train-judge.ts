import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { planFolds, splitIntoFolds } from '../../../judges/cross-fitting';
import type { NotEnoughEvidence, Trained } from '../../../judges/judge';
import { type JudgeName, loadJudge } from '../../../judges/registry';
import type { Feedback } from '../feedback';
import { FlagCollector, type Judged, type TrainedJudge } from '../flags';
import { collectFlags, loadMaterial } from '../training-set';

/** One judge's work on one language family. */
export interface Job {
  readonly name: JudgeName;
  readonly family: string;
  readonly subjects: readonly string[];
  /** For each subject. */
  readonly feedback: readonly Feedback[];
}

interface Input extends Job {
  readonly entries: Entry[];
  readonly cacheKey: string;
  readonly top?: number;
}

type Result = NotEnoughEvidence | { trained: TrainedJudge; summary: string; judged: Judged };

/** For each subject, trains the fold models, and judges the training files while they are in memory. */
export default async function trainJudgeTask(
  { name, family, subjects, feedback, entries, cacheKey, top }: Input,
  context: TaskContext,
): Promise<Result[]> {
  const { cache, cancellation } = context;
  const judge = await loadJudge(name);
  const all = await loadMaterial(context, { entries, family });
  return subjects.map((subject, at) => {
    const takes = all.filter((take) => judge.subjectsOf(take).includes(subject));
    const [plan, key] = [planFolds(takes), cache.key(cacheKey, subject)];
    const stored = cache.get(key) as Trained<unknown> | undefined;
    const result = stored ?? judge.train(splitIntoFolds(takes, plan), { subject, cancellation });
    if ('missing' in result) return result;
    const { model, summary, assess } = result;
    if (!stored) cache.set(key, { model, summary });

    const trained = { judge: name, family, subject, model, plan, feedback: feedback[at] };
    const collector = new FlagCollector(judge, trained, top, assess);
    collectFlags(context, collector, takes);
    return { trained, summary, judged: collector.result };
  });
}
