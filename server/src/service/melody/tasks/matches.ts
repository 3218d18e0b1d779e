import type { TimeRange } from '../../../base/units';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import type { PatternMatch } from '../../../melody/pattern';
import { contourIn, labelIn, type Contour } from '../contours';
import { loadMelodies } from '../sources';

export interface FileMatches {
  readonly entry: Entry;
  readonly unsavedText?: string;
  readonly matches: readonly {
    readonly speaker: string;
    readonly phrase: TimeRange;
    readonly slopes: PatternMatch;
    readonly code: string;
  }[];
}

/** Gives matches their times and labels, which the index does not keep for single slopes. */
export default async function melodyMatchesTask(
  { entry, unsavedText, matches }: FileMatches,
  context: TaskContext,
): Promise<Contour[]> {
  const { melodies } = await loadMelodies(context, entry, unsavedText);
  return matches.flatMap(({ speaker, phrase, slopes: { from, to }, code }) => {
    const melody = melodies.find((candidate) => candidate.speaker === speaker);
    const slopes = melody?.slopes(phrase).slice(from, to) ?? [];
    if (!melody || slopes.length === 0) return [];
    const range = { start: slopes[0].start, end: slopes[slopes.length - 1].end };
    return [{ ...contourIn(entry.path, melody, range, labelIn(melody, range)), code }];
  });
}
