// Cuts a long take into stretches that are takes themselves.
import { firstWhere } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { middleOf, runIn } from '../prosody/draft';
import type { Run, Speech } from '../prosody/speech';
import type { Take } from '../prosody/take';

/** The time that a take covers. */
export function extentOf({ stretch, grid }: Take): TimeRange {
  return stretch ?? grid;
}

export function durationOf(take: Take): number {
  return extentOf(take).end - extentOf(take).start;
}

/** Whether an item belongs to a stretch. A point or juncture on a cut goes with the speech before it. */
export function isWithin(stretch: TimeRange, item: TimeRange): boolean {
  return middleOf(item) > stretch.start && middleOf(item) <= stretch.end;
}

/** Times about `lengthSec` apart, each where speech resumes after the longest pause near it. */
export function cutsOf({ speech, grid }: Take, lengthSec: number): number[] {
  const units = speech.syllables.length > 0 ? speech.syllables : speech.words;
  const gapBefore = (index: number): number => units[index].start - (units[index - 1]?.end ?? grid.start);
  const firstFrom = (time: number): number => firstWhere(units.length, (index) => units[index].start >= time);
  const cuts: number[] = [];
  for (let due = grid.start + lengthSec; due + lengthSec / 2 < grid.end; due += lengthSec) {
    const [from, to] = [firstFrom(due - lengthSec / 3), firstFrom(due + lengthSec / 3)];
    let best = from;
    for (let index = from; index < to; index++) if (gapBefore(index) > gapBefore(best)) best = index;
    cuts.push(from < to ? units[best].start : due);
  }
  return cuts;
}

/** Moves a range's edges back, out of any word or syllable that they would split. */
export function snapped({ words, syllables }: Speech, { start, end }: TimeRange): TimeRange {
  const outOf = (units: readonly TimeRange[], time: number): number =>
    Math.min(time, units[firstWhere(units.length, (index) => units[index].end > time)]?.start ?? time);
  const snap = (time: number): number => outOf(syllables, outOf(words, time));
  return { start: snap(start), end: snap(end) };
}

/** The part of a take in a range of time. Its grid and sound stay whole, and times keep their values. */
export function sliceTake(take: Take, range: TimeRange): Take {
  const { speech } = take;
  const [{ start, end }, extent] = [snapped(speech, range), extentOf(take)];
  if (start <= extent.start && end >= extent.end) return take;
  const [phones, syllables, words] = [speech.phones, speech.syllables, speech.words].map((units) =>
    runIn(units, { start, end }),
  );
  const index = (at: number, { from, to }: Run): number => (at >= from && at < to ? at - from : -1);
  const within = (inner: Run, { from, to }: Run): Run => ({
    from: Math.min(to, Math.max(from, inner.from)) - from,
    to: Math.min(to, Math.max(from, inner.to)) - from,
  });
  return {
    ...take,
    stretch: { start: Math.max(start, extent.start), end: Math.min(end, extent.end) },
    speech: {
      ...speech,
      phones: speech.phones
        .slice(phones.from, phones.to)
        .map((phone) => ({ ...phone, syllable: index(phone.syllable, syllables) })),
      syllables: speech.syllables
        .slice(syllables.from, syllables.to)
        .map((own) => ({ ...own, phones: within(own.phones, phones), word: index(own.word, words) })),
      words: speech.words.slice(words.from, words.to).map((word) => ({
        ...word,
        phones: within(word.phones, phones),
        syllables: within(word.syllables, syllables),
      })),
      phrases: speech.phrases.filter((phrase) => phrase.end > start && phrase.start < end),
    },
  };
}
