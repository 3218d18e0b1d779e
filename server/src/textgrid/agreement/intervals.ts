import { formatShift, type TimeRange } from '../../base/units';
import type { Side } from '../../protocol/agreement';
import type { NewItem } from '../../protocol/grid-change';
import { describeItems } from '../compare/describe';
import { itemsByTime } from '../compare/partition';
import type { TierData } from '../grid';
import { isSameTime } from '../time-order';
import {
  type BySide,
  categoryOf,
  describeSides,
  type Dispute,
  otherSide,
  type TierComparison,
} from './dispute';
import { eachPairOrSingle, type Pair, pairUp } from './pair-up';

/** A piece of a tier that ends where the next begins. A gap is an empty cell without an `item`. */
interface Cell extends NewItem {
  readonly item?: NewItem;
}

type Cells = BySide<readonly Cell[]>;

/** Pairs intervals by the time that they share. Labels play no part in that, which would flatter the agreement. */
export function compareIntervals(
  tiers: BySide<TierData>,
  toleranceSec: number,
  isPause: (label: string) => boolean,
): TierComparison {
  const categoryAt = (cell?: Cell): string => (!cell || isPause(cell.label) ? '' : categoryOf(cell.label));
  const cells = { a: cellsOf(tiers.a), b: cellsOf(tiers.b) };
  const { a, b } = cells;
  const sharedShare = (x: TimeRange, y: TimeRange): number =>
    (Math.min(x.end, y.end) - Math.max(x.start, y.start) + toleranceSec) /
    (Math.max(x.end, y.end) - Math.min(x.start, y.start) + toleranceSec);
  const pairs = pairUp(a, b, toleranceSec, sharedShare);

  const labels: TierComparison['labels'] = { a: [], b: [] };
  eachPairOrSingle(pairs, [a.length, b.length], (i = -1, j = -1) => {
    const [x, y] = [categoryAt(a[i]), categoryAt(b[j])];
    if (!x && !y && !(a[i]?.item && b[j]?.item)) return;
    labels.a.push(x);
    labels.b.push(y);
  });

  const disputes: Dispute[] = [];
  let from: Pair = [0, 0];
  for (const to of cutsOf(cells, pairs, toleranceSec)) {
    const [i, j] = to;
    const isOneEach = i - from[0] === 1 && j - from[1] === 1;
    const isOnePause = [...a.slice(from[0], i), ...b.slice(from[1], j)].every(({ label }) => isPause(label));
    if (!isOnePause && (!isOneEach || categoryAt(a[i - 1]) !== categoryAt(b[j - 1])))
      disputes.push(stretchDispute(cells, from, to));
    if (i < a.length && Math.abs(a[i].start - b[j].start) > toleranceSec)
      disputes.push(boundaryDispute(cells, to));
    from = to;
  }
  const innerTimes = (own: readonly Cell[]): number[] => own.slice(1).map(({ start }) => start);
  return { labels, times: { a: innerTimes(a), b: innerTimes(b) }, disputes };
}

function cellsOf(tier: TierData): Cell[] {
  const cells: Cell[] = [];
  let reached = tier.start;
  const fillUpTo = (end: number): void => {
    if (reached < end && !isSameTime(reached, end)) cells.push({ start: reached, end, label: '' });
  };
  for (const item of itemsByTime(tier)) {
    fillUpTo(item.start);
    const last = cells.at(-1);
    if (last) last.end = item.start;
    reached = item.end > item.start ? item.end : item.start;
    cells.push({ start: item.start, end: reached, label: item.label, item });
  }
  fillUpTo(tier.end);
  return cells.length > 0 ? cells : [{ start: tier.start, end: tier.end, label: '' }];
}

/**
 * The boundaries that both sides have, as the cells that start there, and last the tiers' ends. Either side can take
 * the other's time for one without losing a cell, so what lies between two cuts can be settled by itself.
 */
function cutsOf({ a, b }: Cells, pairs: readonly Pair[], toleranceSec: number): Pair[] {
  const cuts: Pair[] = [];
  const consider = (i: number, j: number, isBetweenPairs: boolean): void => {
    const [lastI, lastJ] = cuts.at(-1) ?? [0, 0];
    if (i <= lastI || j <= lastJ || i >= a.length || j >= b.length) return;
    const [x, y] = [a[i].start, b[j].start];
    const fits = x === y || (a[i - 1].start < y && y < a[i].end && b[j - 1].start < x && x < b[j].end);
    if (fits && (isBetweenPairs || Math.abs(x - y) <= toleranceSec)) cuts.push([i, j]);
  };
  pairs.forEach(([i, j], at) => {
    consider(i, j, false);
    consider(i + 1, j + 1, pairs[at + 1]?.[0] === i + 1 && pairs[at + 1][1] === j + 1);
  });
  cuts.push([a.length, b.length]);
  return cuts;
}

function stretchDispute(cells: Cells, from: Pair, to: Pair): Dispute {
  const [a, b] = [cells.a.slice(from[0], to[0]).map(plain), cells.b.slice(from[1], to[1]).map(plain)];
  const isOneEach = a.length === 1 && b.length === 1;
  const hasSameLabels = a.length === b.length && a.every(({ label }, at) => label === b[at].label);
  const settle = (winner: Side): NewItem[] => {
    const [loser, at] = [otherSide(winner), winner === 'a' ? 1 : 0];
    const [taken, own] = [{ a, b }[winner].map(plain), cells[loser].slice(from[at], to[at])];
    const [first, last] = [taken[0], taken[taken.length - 1]];
    const [start, end] = [own[0].start, own[own.length - 1].item?.end ?? own[own.length - 1].end];
    // The outer edges stay, unless the winner's tier is the longer one and has boundaries beyond them.
    if (first === last || start < first.end) first.start = start;
    if (first === last || end > last.start) last.end = end;
    return spliced(cells[loser], from[at], to[at], taken);
  };
  return {
    kind: isOneEach ? 'label' : hasSameLabels ? 'time' : 'items',
    start: a[0].start,
    end: a[a.length - 1].end,
    message: hasSameLabels ? `the boundaries of ${describeItems(a)} differ` : describeSides(a, b),
    a,
    b,
    settle,
  };
}

function boundaryDispute(cells: Cells, [i, j]: Pair): Dispute {
  const [a, b] = [cells.a.slice(i - 1, i + 1).map(plain), cells.b.slice(j - 1, j + 1).map(plain)];
  const settle = (winner: Side): NewItem[] => {
    const [own, at, time] = winner === 'a' ? [cells.b, j, a[1].start] : [cells.a, i, b[1].start];
    const [left, right] = [own[at - 1], own[at]];
    const moved = [
      { ...(left.item ?? plain(left)), end: time },
      { ...(right.item ?? plain(right)), start: time },
    ];
    return spliced(own, at - 1, at + 1, moved);
  };
  const message = `boundary of ${describeItems(a)}: B is ${formatShift(b[1].start - a[1].start)}`;
  return { kind: 'time', start: a[0].start, end: a[1].end, message, a, b, settle };
}

function plain({ start, end, label }: NewItem): NewItem {
  return { start, end, label };
}

/** The tier's items, with others in place of some cells. */
function spliced(cells: readonly Cell[], from: number, to: number, items: NewItem[]): NewItem[] {
  const itemsIn = (part: Cell[]): NewItem[] => part.flatMap(({ item }) => item ?? []);
  return [...itemsIn(cells.slice(0, from)), ...items, ...itemsIn(cells.slice(to))];
}
