import type { Config } from '../base/config';
import { type DraftWord, type Interval, runsWithin } from './draft';

/** Rhapsodie's weak prominence, `W`, is left out. */
const USUAL_PROMINENT = /^(?:S|P+|strong|prom(?:inent)?|yes|[1-4]|\+|.*\*.*)$/i;

/** Whether a label of the prominence tier marks a prominent syllable. */
export function isProminentLabel(label: string, config: Config): boolean {
  return config.labels?.prominent?.includes(label.trim()) ?? USUAL_PROMINENT.test(label.trim());
}

/** A degree of prominence that is noted, but too slight to count. */
export function isWeakLabel(label: string): boolean {
  return /^(?:w|weak)$/i.test(label.trim());
}

/** GToBI's `H(*)` marks a syllable that is stressed but not accented. */
export function isPitchAccent(label: string): boolean {
  return label.includes('*') && !label.includes('(*)');
}

/**
 * A word is prominent when it holds a pitch-accent point, or the midpoint of a syllable with a prominent label.
 * @param marks The points or intervals that mark a prominence, in time order.
 */
export function markProminence(words: readonly DraftWord[], marks: readonly Interval[]): void {
  runsWithin(words, marks).forEach(({ from, to }, index) => {
    const word = words[index];
    const held = marks.slice(from, to).map(({ tier, item }) => ({ tier, item }));
    word.prominenceMarks = [...(word.prominenceMarks ?? []), ...held];
    word.isProminent = word.prominenceMarks.length > 0;
  });
}
