import { firstWhere } from '../base/numbers';
import type { TimeRange } from '../base/units';
import type { ItemRef, Phone, Run, Syllable, Word } from './speech';

/** The units of a Speech while they are being built. */
type Draft<T> = { -readonly [Key in keyof T]: T[Key] };
export type DraftPhone = Draft<Phone>;
export type DraftSyllable = Draft<Syllable>;
export type DraftWord = Draft<Word>;

/** An item of a tier. */
export interface Interval extends TimeRange, ItemRef {
  readonly label: string;
}

export const EMPTY_RUN: Run = { from: 0, to: 0 };

export function middleOf(range: TimeRange): number {
  return (range.start + range.end) / 2;
}

/** The units whose middles lie in a range. One whose middle is on an edge goes with the time before it. */
export function runIn(units: readonly TimeRange[], { start, end }: TimeRange): Run {
  const firstAfter = (time: number): number =>
    firstWhere(units.length, (index) => middleOf(units[index]) > time);
  return { from: firstAfter(start), to: firstAfter(end) };
}

/** Sets every field, so that all syllables share one object shape. */
export function newSyllable(start: number, end: number, source: ItemRef, phones: Run): DraftSyllable {
  return {
    start,
    end,
    source,
    phones,
    word: -1,
    text: '',
    punctuation: '',
    initial: '',
    final: '',
    tone: undefined,
    breakAfter: undefined,
    breakSource: undefined,
    pauseAfterSec: 0,
  };
}

/** For each outer range, the run of inner ones whose midpoints it holds. Both lists are in time order. */
export function runsWithin(outer: readonly TimeRange[], inner: readonly TimeRange[]): Run[] {
  let next = 0;
  return outer.map(({ start, end }) => {
    while (next < inner.length && middleOf(inner[next]) < start) next++;
    const from = next;
    while (next < inner.length && middleOf(inner[next]) < end) next++;
    return { from, to: next };
  });
}
