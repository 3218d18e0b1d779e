import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { GridChange } from '../../protocol/grid-change';
import type { Tier } from '../../textgrid/grid';
import { nameOf } from '../../textgrid/locate';
import type { Plan } from './plan';
import { requireItems, requireTier, type Target } from './target';
import { formatTime, parseTime, timeBetween } from './time';

/** Splits at the given time or the middle. With the cursor inside the label, the label is cut there too. */
export function splitInterval(target: Target): Plan {
  const { tier, first: item } = requireItems(target, 'interval');
  const labels = labelsAroundCursor(target, tier, item);
  const share = labels ? labels[0].length / (labels[0].length + labels[1].length) : 0.5;
  const time = timeOr(target.options.time, timeBetween(tier.starts[item], tier.ends[item], share));
  return {
    title: `Split the interval at ${formatTime(time)} s`,
    options: { time },
    changes: [{ kind: 'splitInterval', tier: tier.index, time, labels }],
    focus: { tier: tier.index, time },
  };
}

/** Only between words or ideographs: a cursor that happens to rest inside `ma3` does not cut it. */
function labelsAroundCursor(
  { grid, offset }: Target,
  tier: Tier,
  item: number,
): [string, string] | undefined {
  const { span, text } = nameOf(grid, { tier, item });
  if (offset === undefined || offset <= span.start || offset >= span.end) return undefined;
  const cut = grid.text.slice(span.start, offset).replaceAll('""', '"').replace(/\r\n?/g, '\n').length;
  const [left, right] = [text.slice(0, cut), text.slice(cut)];
  const isSeam = /\s$/.test(left) || /^[\s\p{Script=Han}]/u.test(right);
  return isSeam && left.trim() !== '' && right.trim() !== ''
    ? [left.trimEnd(), right.trimStart()]
    : undefined;
}

export function mergeIntervals(target: Target, side: 'next' | 'previous'): Plan {
  const { tier, first, last } = requireItems(target, 'interval');
  const [from, to] = first < last ? [first, last] : side === 'next' ? [first, first + 1] : [first - 1, first];
  if (from < 0 || to >= tier.labels.length) throw new UserError(`There is no ${side} interval.`);
  return {
    title: first < last ? `Merge ${countOf(to - from + 1, 'interval')}` : `Merge with the ${side} interval`,
    changes: merges(tier, from, to, target.options.label),
    focus: { tier: tier.index, time: tier.starts[from] },
  };
}

function merges(tier: Tier, from: number, to: number, label?: string): GridChange[] {
  return range(from, to - 1).map((item) => ({ kind: 'mergeIntervals', tier: tier.index, item, label }));
}

/** By default it fills the gap after the cursor's interval or, without one, takes that interval's middle third. */
export function insertInterval(target: Target): Plan {
  const tier = requireTier(target, 'interval');
  const item = target.item ?? 0;
  const [from, to] = tier.labels.length > 0 ? [tier.starts[item], tier.ends[item]] : [tier.start, tier.end];
  const gapEnd = item + 1 < tier.labels.length ? tier.starts[item + 1] : tier.end;
  const start = timeOr(target.options.time, gapEnd > to ? to : timeBetween(from, to, 1 / 3));
  const end = timeOr(target.options.end, start >= to ? gapEnd : timeBetween(start, to));
  requireInside(tier, start, end);
  return {
    title: `Insert an interval from ${formatTime(start)} to ${formatTime(end)} s`,
    options: { time: start, end },
    changes: [{ kind: 'insertItem', tier: tier.index, start, end, label: target.options.label ?? '' }],
    focus: { tier: tier.index, time: start },
  };
}

/** An interval tier has no holes, so the time goes to empty neighbours, or else to the interval before. */
export function deleteInterval(target: Target): Plan {
  const { tier, first, last } = requireItems(target, 'interval');
  const { labels, starts, ends } = tier;
  const [touchesBefore, touchesAfter] = [ends[first - 1] === starts[first], starts[last + 1] === ends[last]];
  const emptyAfter = touchesAfter && labels[last + 1] === '';
  const takesBefore = touchesBefore && (labels[first - 1] === '' || !emptyAfter);
  const takesAfter = emptyAfter || (touchesAfter && !takesBefore);
  const [from, to] = [takesBefore ? first - 1 : first, takesAfter ? last + 1 : last];
  const label = takesBefore ? labels[from] : takesAfter ? labels[to] : '';
  return {
    title: first < last ? `Delete ${countOf(last - first + 1, 'interval')}` : 'Delete the interval',
    changes:
      from < to ? merges(tier, from, to, label) : [{ kind: 'setLabel', tier: tier.index, item: from, label }],
    focus: { tier: tier.index, time: starts[from] },
  };
}

/** By default halfway from the cursor's point to the next, or before the first if the cursor is in the heading. */
export function insertPoint(target: Target): Plan {
  const tier = requireTier(target, 'point');
  const next = (target.item ?? -1) + 1;
  const roomBefore = (item: number): [number, number] => [
    tier.starts[item - 1] ?? tier.start,
    tier.starts[item] ?? tier.end,
  ];
  // A point at the tier's very edge has room on one side only.
  const [from, to] =
    [next, Math.abs(next - 1)].map(roomBefore).find(([start, end]) => start < end) ?? roomBefore(next);
  const time = timeOr(target.options.time, timeBetween(from, to));
  requireInside(tier, time, time);
  return {
    title: `Insert a point at ${formatTime(time)} s`,
    options: { time },
    changes: [
      { kind: 'insertItem', tier: tier.index, start: time, end: time, label: target.options.label ?? '' },
    ],
    focus: { tier: tier.index, time },
  };
}

export function deletePoint(target: Target): Plan {
  const { tier, first, last } = requireItems(target, 'point');
  return {
    title: first < last ? `Delete ${countOf(last - first + 1, 'point')}` : 'Delete the point',
    changes: range(first, last).map((item) => ({ kind: 'removeItem', tier: tier.index, item })),
  };
}

function timeOr(typed: string | number | undefined, fallback: number): number {
  return typed === undefined ? fallback : parseTime(typed);
}

function requireInside(tier: Tier, start: number, end: number): void {
  if (start >= tier.start && end <= tier.end) return;
  throw new UserError(`That is outside the tier, which runs from ${tier.start} to ${tier.end} s.`);
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
