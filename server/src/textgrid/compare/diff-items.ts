import { formatShift } from '../../base/units';
import type { Difference, DifferenceKind } from '../../protocol/compare';
import type { NewItem } from '../../protocol/grid-change';
import type { TierData } from '../grid';
import { mention } from '../spelling';
import { alignBoundaries, alignPoints } from './align';
import { describeItems } from './describe';
import { hasSameItems, intervalsOf, itemsByTime, partitionOf } from './partition';

/** The differences between the items of two tiers of one kind, by time. */
export function diffItems(older: TierData, newer: TierData): Difference[] {
  if (hasSameItems(older, newer)) return [];
  return older.kind === 'point'
    ? diffPoints(itemsByTime(older), itemsByTime(newer))
    : diffIntervals(older, newer);
}

function diffIntervals(olderTier: TierData, newerTier: TierData): Difference[] {
  const [older, newer] = [partitionOf(olderTier), partitionOf(newerTier)];
  const alignment = alignBoundaries(older, newer);
  const differences: Difference[] = [];
  for (let from = 0, to = 1; to < alignment.length; to++) {
    const [newFrom, newTo] = [alignment[from], alignment[to]];
    if (newTo < 0) continue;
    if (to - from > 1 || newTo - newFrom > 1 || older.labels[from] !== newer.labels[newFrom]) {
      for (const each of diffStretch(intervalsOf(older, from, to), intervalsOf(newer, newFrom, newTo)))
        differences.push(each);
    }
    const [oldTime, time] = [older.times[to], newer.times[newTo]];
    if (oldTime !== time) {
      const [before, after] = [intervalsOf(older, to - 1, to + 1), intervalsOf(newer, newTo - 1, newTo + 1)];
      const message = `boundary of ${describeItems(after)} moved ${formatShift(time - oldTime)}`;
      differences.push({ kind: 'boundary-moved', start: time, end: time, message, before, after });
    }
    from = to;
  }
  return differences;
}

/** What happened between two boundaries that both versions have. */
function diffStretch(before: NewItem[], after: NewItem[]): Difference[] {
  const isLabelled = ({ label }: NewItem): boolean => label !== '';
  // Annotating empty time adds intervals, although it is done by splitting.
  const added =
    before.length === 0
      ? after
      : before.length < after.length && !before.some(isLabelled)
        ? after.filter(isLabelled)
        : [];
  if (added.length > 0)
    return added.map((item) => difference('interval-added', `added ${mention(item.label)}`, [], [item]));
  const removed =
    after.length === 0
      ? before
      : after.length < before.length && !after.some(isLabelled)
        ? before.filter(isLabelled)
        : [];
  if (removed.length > 0)
    return removed.map((item) =>
      difference('interval-removed', `removed ${mention(item.label)}`, [item], []),
    );
  if (before.length === 0) return [];

  const [from, to] = [describeItems(before), describeItems(after)];
  const isRelabelled = before.length === 1 && after.length === 1 && before[0].label !== after[0].label;
  if (isRelabelled) return [difference('label-changed', `${from} → ${to}`, before, after)];
  if (before.length === 1 && after.length > 1)
    return [difference('interval-split', `split ${from} into ${to}`, before, after)];
  if (after.length === 1 && before.length > 1)
    return [difference('intervals-merged', `merged ${from} into ${to}`, before, after)];
  return [difference('intervals-replaced', `replaced ${from} with ${to}`, before, after)];
}

function diffPoints(older: NewItem[], newer: NewItem[]): Difference[] {
  const alignment = alignPoints(older, newer);
  const differences = older.flatMap((point, at) => {
    const now: NewItem | undefined = newer[alignment[at]];
    const name = (): string => mention(point.label);
    if (!now) return [difference('point-removed', `removed ${name()}`, [point], [])];
    if (now.label !== point.label)
      return [difference('label-changed', `${name()} → ${mention(now.label)}`, [point], [now])];
    if (now.start === point.start) return [];
    return [
      difference('point-moved', `${name()} moved ${formatShift(now.start - point.start)}`, [point], [now]),
    ];
  });
  const paired = new Set(alignment);
  newer.forEach((point, at) => {
    if (!paired.has(at))
      differences.push(difference('point-added', `added ${mention(point.label)}`, [], [point]));
  });
  return differences.sort((a, b) => a.start - b.start);
}

function difference(kind: DifferenceKind, message: string, before: NewItem[], after: NewItem[]): Difference {
  const items = after.length > 0 ? after : before;
  return { kind, start: items[0].start, end: items[items.length - 1].end, message, before, after };
}
