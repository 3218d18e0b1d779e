import { cached } from '../../../corpus/cache';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import type { NotEnoughEvidence } from '../../../judges/judge';
import type { JudgeName } from '../../../rules/suspects';
import { type Bench, FlagCollector, type Judged, sitsFor } from '../flags';
import { dealFolds, splitByFold } from '../folds';
import { type Family, loadJudge } from '../judges';
import { loadAll } from '../training-set';

interface Input {
  readonly name: JudgeName;
  readonly family: Family;
  readonly entries: Entry[];
  readonly cacheKey: string;
  readonly top?: number;
}

/** Trains a model for each fold, and judges the training files while they are in memory. */
export default async function trainJudgeTask(
  { name, family, entries, cacheKey, top }: Input,
  context: TaskContext,
): Promise<NotEnoughEvidence | { bench: Bench; summary: string; judged: Judged }> {
  const judge = await loadJudge(name);
  const files = await loadAll(context, entries, (take) => sitsFor(judge, family, take));
  const folds = dealFolds(entries.map(({ path }) => path));
  const takes = files.flatMap((file) => file.takes);
  const trained = await cached(context.cache, cacheKey, () =>
    judge.train(splitByFold(takes, folds), context.cancellation),
  );
  if ('missing' in trained) return trained;

  const bench = { judge: name, family, panel: trained.panel, folds };
  const collector = new FlagCollector(judge, bench, top);
  for (const file of files) {
    context.cancellation.check();
    collector.add(file.annotation, file.takes);
  }
  return { bench, summary: trained.summary, judged: collector.result };
}
