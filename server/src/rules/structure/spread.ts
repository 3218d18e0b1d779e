import { firstWhere } from '../../base/numbers';
import { replace, type SpanEdit } from '../../base/span';
import { formatNumber } from '../../textgrid/spelling';
import type { Fix } from '../rule';
import { copyTime, endOf, type TierContext } from './tier-rule';

/** Too short to matter to a measurement, and long enough to select in Praat. */
const STEP_SEC = 0.001;
const MOST_FIXED = 8;

/** `count` + 1 rising times from `from`, a step apart or, if that would reach `limit`, closer. */
function steps(from: number, count: number, limit: number): number[] {
  // A step must show within the 15 figures that are kept.
  const least = Math.max(STEP_SEC, Math.abs(from) * 1e-12);
  const step = Math.min(least, Math.abs(limit - from) / (count + 1)) * Math.sign(limit - from);
  const times = Array.from({ length: count + 1 }, (_, index) =>
    index === 0 ? from : Number((from + index * step).toPrecision(15)),
  );
  return step < 0 ? times.reverse() : times;
}

/**
 * For an item that shares its start: to give each of the group a time of its own, so that Praat keeps them all, or else
 * `removal`. Each problem of a group carries the edits for all of it, so in a huge group only the first few get these.
 */
export function spreadOr(
  removal: Fix,
  title: string,
  context: TierContext,
  group: readonly number[],
  item: number,
): Fix[] {
  if (group.length > MOST_FIXED && item >= group[MOST_FIXED]) return [];
  return [{ title, isSafe: false, edits: spreadGroup(context, group) }, removal];
}

function spreadGroup(context: TierContext, group: readonly number[]): SpanEdit[] {
  const { tier } = context;
  const time = tier.starts[group[0]];
  const members = group.toSorted((a, b) => tier.ends[a] - tier.ends[b]);
  const edits =
    tier.ends[members[members.length - 1]] > time
      ? divideInterval(context, members)
      : makeRoom(context, members);
  return edits.filter((edit) => Number(edit.text) !== Number(context.grid.text.slice(edit.start, edit.end)));
}

/** Each interval starts where a shorter one ends. Those without length get a step, and twins get equal shares. */
function divideInterval({ grid, tier }: TierContext, members: readonly number[]): SpanEdit[] {
  const { starts, ends } = tier;
  const edits: SpanEdit[] = [];
  const setBoundary = (left: number, time: number): void => {
    const spelling = formatNumber(time);
    edits.push(
      replace(tier.endSpan(members[left]), spelling),
      replace(tier.startSpan(members[left + 1]), spelling),
    );
  };
  const zeroCount = firstWhere(members.length, (at) => ends[members[at]] > starts[members[at]]);
  const zeroEnds = steps(starts[members[0]], zeroCount, ends[members[zeroCount]]).slice(1);
  zeroEnds.forEach((time, at) => setBoundary(at, time));

  let from = zeroEnds.at(-1) ?? starts[members[0]];
  for (let first = zeroCount, next = first + 1; first < members.length; first = next++) {
    const to = ends[members[first]];
    while (next < members.length && ends[members[next]] === to) next++;
    for (let at = first; at < next - 1; at++) {
      setBoundary(at, Number((from + ((to - from) * (at - first + 1)) / (next - first)).toPrecision(15)));
    }
    if (next < members.length)
      edits.push(copyTime(grid, endOf(tier, members[next - 1]), tier.startSpan(members[next])));
    from = to;
  }
  return edits;
}

/** Points, or intervals without length: they take the free time after them or, at the tier's end, time before them. */
function makeRoom({ tier, order }: TierContext, members: readonly number[]): SpanEdit[] {
  const time = tier.starts[members[0]];
  const next = order[firstWhere(order.length, (at) => tier.starts[order[at]] > time)];
  const previous = order[firstWhere(order.length, (at) => tier.starts[order[at]] >= time) - 1];
  const limitAfter = tier.starts[next] ?? tier.end;
  const limitBefore = tier.starts[previous] ?? tier.start;
  const limit = limitAfter > time ? limitAfter : limitBefore < time ? limitBefore : time + 1;
  const isInterval = tier.kind === 'interval';
  const times = steps(time, isInterval ? members.length : members.length - 1, limit).map(formatNumber);
  const edits = members.map((item, at) => replace(tier.startSpan(item), times[at]));
  if (!isInterval) return edits;
  members.forEach((item, at) => edits.push(replace(tier.endSpan(item), times[at + 1])));
  if (limit < time && tier.ends[previous] === time) edits.push(replace(tier.endSpan(previous), times[0]));
  return edits;
}
