import { thinned } from '../../base/collections';
import type { TimeRange } from '../../base/units';
import { syllableName } from '../../prosody/syllable-text';
import type { Take } from '../../prosody/take';

/** A chart's mark leads to this many places at most. */
export const MAX_EXAMPLES = 100;

export interface Example extends TimeRange {
  readonly path: string;
  readonly tier?: number;
  readonly label: string;
}

interface SyllableRef {
  readonly take: Take;
  readonly syllable: number;
}

/** An even sample of some syllables. */
export function examplesOf(syllables: readonly SyllableRef[]): Example[] {
  return examplesAt(syllables.map(({ take, syllable }) => ({ take, ...take.speech.syllables[syllable] })));
}

/** An even sample of some places. A point or a juncture leads to its syllable. */
export function examplesAt(places: readonly (TimeRange & { take: Take })[]): Example[] {
  return thinned(places, MAX_EXAMPLES).map(({ take: { path, speech }, start, end }) => {
    const index = speech.syllables.findIndex((syllable) => syllable.start <= start && syllable.end >= end);
    if (index < 0) return { path, start, end, label: '' };
    const syllable = speech.syllables[index];
    return { path, start: syllable.start, end: syllable.end, label: syllableName(speech, index) };
  });
}
