import { Annotation } from '../../corpus/annotation';
import type { TaskContext } from '../../corpus/jobs';
import { buildTakes, loadSound, soundNeeds } from '../../corpus/takes';
import type { Verdict } from '../../judges/judge';
import type { JudgeName } from '../../rules/suspects';
import type { Failure } from '../melody/sources';
import { type Bench, FlagCollector } from '../models/flags';
import { loadJudge } from '../models/judges';
import { sharingTime, type Timeline } from '../search/track';
import type { FileItems, Item } from '../search/tasks/measure-items';

export type Score = Pick<Verdict, 'start' | 'given' | 'predicted' | 'suspicion'>;
export type Scores = Partial<Record<JudgeName, Score>>;

/** For each item, each model's verdict on the most suspect label in its time, by a model that never saw the file. */
export async function scoreItems(
  context: TaskContext,
  { entry, unsavedText, items }: FileItems,
  benches: readonly Bench[],
): Promise<{ scores: Scores[]; failures: Failure[] }> {
  const { path, config } = entry;
  const annotation =
    unsavedText === undefined
      ? Annotation.load(context.workspace, path, config)
      : Annotation.ofText(path, unsavedText, config);
  const takes = buildTakes(entry, annotation, await loadSound(context, entry, soundNeeds(annotation, true)));
  const speakers = new Set(takes.map(({ speaker }) => speaker));
  const scores = items.map((): Scores => ({}));
  const failures: Failure[] = [];

  for (const bench of benches) {
    const collector = new FlagCollector(await loadJudge(bench.judge), bench);
    for (const take of takes) {
      const verdicts = collector
        .add(annotation, [take])
        .toSorted((a, b) => a.start + a.end - b.start - b.end);
      const timeline: Timeline = {
        starts: verdicts.map(({ start }) => start),
        ends: verdicts.map(({ end }) => end),
      };
      const isOwn = ({ speaker }: Item): boolean => speaker === take.speaker || !speakers.has(speaker);
      items.forEach((item, index) => {
        if (!isOwn(item)) return;
        const { from, to } = sharingTime(timeline, item);
        for (const { start, given, predicted, suspicion } of verdicts.slice(from, to)) {
          if (suspicion > (scores[index][bench.judge]?.suspicion ?? -1))
            scores[index][bench.judge] = { start, given, predicted, suspicion };
        }
      });
    }
    failures.push(...collector.result.failures.map(({ message }) => ({ path, cause: message })));
  }
  return { scores, failures };
}
