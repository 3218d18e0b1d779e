import type { Failure } from '../../../base/errors';
import { hasSound } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { speakersIn } from '../../../melody/melody';
import type { Scores } from '../../export/columns';
import { loadMelodies } from '../../melody/sources';
import type { TrainedJudge } from '../../models/flags';
import { measure, type Measures, type Sampling } from '../measures';
import type { FileItems, Item } from '../../export/scores';

/** What is wanted of each item: its F0, what these models say of it, or both. */
export interface Wanted {
  readonly sampling?: Sampling;
  readonly trainedJudges?: readonly TrainedJudge[];
}

/** Each list has an entry for every item, or is empty. */
export interface Measured {
  readonly measures: readonly Measures[];
  readonly scores: readonly Scores[];
  readonly failures: readonly Failure[];
}

/** Measures the F0 of search results, and has models score them. */
export default async function measureItemsTask(
  file: Wanted & FileItems,
  context: TaskContext,
): Promise<Measured> {
  const { entry, unsavedText, items, sampling, trainedJudges = [] } = file;
  const { melodies, failures } =
    sampling && hasSound(entry)
      ? await loadMelodies(context, entry, unsavedText)
      : { melodies: [], failures: [] };
  const measureItem = (item: Item, wanted: Sampling): Measures =>
    measure(
      melodies.find(({ speaker }) => speaker === item.speaker) ?? speakersIn(melodies, item)[0],
      item,
      wanted,
    );
  const scored =
    trainedJudges.length > 0
      ? await (await import('../../export/scores')).scoreItems(context, file, trainedJudges)
      : undefined;
  return {
    measures: sampling && melodies.length > 0 ? items.map((item) => measureItem(item, sampling)) : [],
    scores: scored?.scores ?? [],
    failures: [...failures, ...(scored?.failures ?? [])],
  };
}
