// Syllables to listen to beside a flag.
import { groupBy } from '../../base/collections';
import type { TimeRange } from '../../base/units';
import type { Take } from '../../prosody/take';
import type { Example } from '../combiner';

const CASES_OFFERED = 2;

export interface ClearCase extends TimeRange {
  readonly path: string;
  readonly speaker: string;
  readonly tone: number;
}

/** For each speaker and tone, the long syllables that the network hears most surely as they are labelled. */
export function clearCases(examples: readonly (Example & { take: Take })[], toneCount: number): ClearCase[] {
  const cases = examples.flatMap(({ take: { path, speaker, speech }, features, given }) =>
    speech.syllables.flatMap(({ start, end }, index) => {
      const heard = features.sound?.network[index * toneCount + given[index]];
      if (heard === undefined || given[index] < 0) return [];
      return { path, speaker, start, end, tone: given[index], clarity: Math.exp(4 * heard) * (end - start) };
    }),
  );
  const alike = groupBy(cases, ({ speaker, tone }) => `${tone} ${speaker}`);
  return [...alike.values()].flatMap((own) =>
    own.sort((a, b) => b.clarity - a.clarity).slice(0, CASES_OFFERED),
  );
}

/** In the take's own voice where there are any. */
export function casesOf(
  cases: readonly ClearCase[],
  tone: number,
  take: Take,
): (TimeRange & { path: string })[] {
  return cases
    .filter((own) => own.tone === tone)
    .sort((a, b) => Number(b.speaker === take.speaker) - Number(a.speaker === take.speaker))
    .slice(0, CASES_OFFERED)
    .map(({ path, start, end }) => ({ path, start, end }));
}
