import { getOrAdd } from '../base/collections';
import { firstWhere } from '../base/numbers';
import type { TimeRange } from '../base/units';
import type { GridData } from '../textgrid/grid';
import { type Interval, middleOf } from './draft';
import type { Layout } from './speech';

/** One speaker's items of any tier, pauses included, in time order. */
export type IntervalsOf = (tier: number) => readonly Interval[];

const ALL_TIME: TimeRange = { start: -Infinity, end: Infinity };

/** The items of each tier, read once: all, or those that touch a range. */
export function wholeTiers(grid: GridData, range = ALL_TIME): IntervalsOf {
  const read: Interval[][] = [];
  return (tier) => (read[tier] ??= intervalsOfTier(grid, tier, range));
}

/** Shares out each tier among the speakers that the speaker tier names. An unnamed stretch stays with the speaker before. */
export function splitByTurns(
  all: IntervalsOf,
  speakerTier: number,
  isPause: Layout['isPause'],
): Map<string, IntervalsOf> {
  const turns = all(speakerTier).filter((turn) => !isPause(turn.label));
  const labels = new Set(turns.map((turn) => turn.label.trim()));
  const speakers = turns.map((turn) => {
    // An overlap such as `$L1-$L2` goes to the first, whose words the single tier of words holds.
    const parts = turn.label.trim().split(/\s*[-+&,/]\s*/);
    if (!parts.some((part) => labels.has(part))) return turn.label.trim();
    return labels.has(`$${parts[0]}`) ? `$${parts[0]}` : parts[0];
  });
  const shares: Map<string, Interval[]>[] = [];
  const shareOut = (tier: number): Map<string, Interval[]> => {
    const bySpeaker = new Map<string, Interval[]>();
    for (const interval of all(tier)) {
      const middle = middleOf(interval);
      const turn = Math.max(0, firstWhere(turns.length, (index) => turns[index].start >= middle) - 1);
      getOrAdd(bySpeaker, speakers[turn], () => []).push(interval);
    }
    return bySpeaker;
  };
  return new Map(
    speakers.map((speaker) => [speaker, (tier) => (shares[tier] ??= shareOut(tier)).get(speaker) ?? []]),
  );
}

/** Leaves out items that a broken file gives no usable times. */
function intervalsOfTier(grid: GridData, tier: number, range: TimeRange): Interval[] {
  const { starts, ends, labels } = grid.tiers[tier];
  const intervals: Interval[] = [];
  let isSorted = true;
  let latest = -Infinity;
  for (let item = 0; item < labels.length; item++) {
    const start = starts[item];
    const end = ends[item];
    if (!(end >= start && Number.isFinite(end - start)) || end < range.start || start > range.end) continue;
    isSorted &&= start >= latest;
    latest = start;
    intervals.push({ start, end, tier, item, label: labels[item] });
  }
  return isSorted ? intervals : intervals.sort((a, b) => a.start - b.start);
}
