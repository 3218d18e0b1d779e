import type { Failure } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Entry } from '../../corpus/entry';
import type { TaskContext } from '../../corpus/jobs';
import { buildTakes, loadAnnotation, loadSound, soundNeeds } from '../../corpus/takes';
import { loadJudge } from '../../judges/registry';
import { type TrainedJudge, FlagCollector } from '../models/flags';
import { sharingTime, type Timeline } from '../search/track';
import { scoreName, type Scores } from './columns';

export interface Item extends TimeRange {
  readonly speaker: string;
}

export interface FileItems {
  readonly entry: Entry;
  readonly unsavedText?: string;
  readonly items: readonly Item[];
}

/** For each item, each model's assessment of the most suspect label in its time, by a model that never saw the file. */
export async function scoreItems(
  context: TaskContext,
  { entry, unsavedText, items }: FileItems,
  trainedJudges: readonly TrainedJudge[],
): Promise<{ scores: Scores[]; failures: Failure[] }> {
  const annotation = loadAnnotation(context, entry, unsavedText);
  const takes = buildTakes(entry, annotation, await loadSound(context, entry, soundNeeds(annotation, true)));
  const speakers = new Set(takes.map(({ speaker }) => speaker));
  const scores = items.map((): Scores => ({}));
  const failures: Failure[] = [];

  for (const trained of trainedJudges) {
    const collector = new FlagCollector(await loadJudge(trained.judge), trained);
    for (const take of takes) {
      const assessments = collector
        .add(() => annotation, [take])
        .toSorted((a, b) => a.start + a.end - b.start - b.end);
      const timeline: Timeline = {
        starts: assessments.map(({ start }) => start),
        ends: assessments.map(({ end }) => end),
      };
      const isOwn = ({ speaker }: Item): boolean => speaker === take.speaker || !speakers.has(speaker);
      items.forEach((item, index) => {
        if (!isOwn(item)) return;
        const { from, to } = sharingTime(timeline, item);
        for (const { start, given, predicted, suspicion } of assessments.slice(from, to)) {
          if (suspicion > (scores[index][scoreName(trained)]?.suspicion ?? -1))
            scores[index][scoreName(trained)] = { start, given, predicted, suspicion };
        }
      });
    }
    failures.push(...collector.result.failures.map(({ message }) => ({ path: entry.path, cause: message })));
  }
  return { scores, failures };
}
