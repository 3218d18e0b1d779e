import { replace, type Span, type SpanEdit } from '../../base/span';
import type { Grid, Tier } from '../../textgrid/grid';
import { formatNumber, mention } from '../../textgrid/spelling';
import { isTidy, timeOrderOf, type TimeOrder } from '../../textgrid/time-order';
import { forLatestGrid } from '../profiles/latest-grid';
import { onEach, type PartRule, type Problem, type Rule } from '../rule';
import type { Settlement } from '../settle-times';

export interface TierContext extends TimeOrder {
  readonly grid: Grid;
  readonly tier: Tier;
  readonly joints: readonly Joint[];
}

/** A time with its place in the text. `item` is absent for the tier's own start or end. */
export interface Edge {
  readonly time: number;
  readonly span: Span;
  readonly item?: number;
}

/** Where the time covered so far ends and the next interval starts, if these differ. */
export interface Joint {
  readonly left: Edge;
  readonly right: Edge;
}

const untidyTiersOf = forLatestGrid(({ grid }) =>
  grid.tiers.filter((tier) => !isTidy(tier)).map((tier) => contextOf(grid, tier)),
);

/** A rule on the times of one tier. It never sees a tidy tier, so a sound file costs one pass for all such rules. */
export function tierRule(rule: PartRule<TierContext>): Rule {
  return onEach(untidyTiersOf, {
    ...rule,
    *check(tier, context) {
      const isWhole = hasAllValues(context.grid);
      for (const problem of rule.check(tier, context))
        yield isWhole ? problem : { ...problem, fixes: undefined };
    },
  });
}

/** While a value is missing or surplus, the items are partly guessed, and no fix should build on them. */
export function hasAllValues({ faults }: Grid): boolean {
  return faults.every(({ kind }) => kind !== 'missing-value' && kind !== 'unexpected-value');
}

function contextOf(grid: Grid, tier: Tier): TierContext {
  const timeOrder = timeOrderOf(tier);
  return { grid, tier, ...timeOrder, joints: tier.kind === 'interval' ? jointsOf(tier, timeOrder) : [] };
}

/** Intervals that other rules report (undefined, reversed, or sharing a start) make no joints of their own. */
function jointsOf(tier: Tier, { order }: TimeOrder): Joint[] {
  const { starts, ends, labels } = tier;
  const isSound = (item: number): boolean => starts[item] <= ends[item];
  const isNextToUnsound = (item: number | undefined, side: number, outermost: number): boolean => {
    const neighbour = item === undefined ? outermost : item + side;
    return neighbour >= 0 && neighbour < labels.length && !isSound(neighbour);
  };
  const joints: Joint[] = [];
  const add = (left: Edge, right: Edge): void => {
    const isHidden = isNextToUnsound(left.item, 1, 0) || isNextToUnsound(right.item, -1, labels.length - 1);
    if (!(isHidden && left.time < right.time) && !Number.isNaN(left.time + right.time))
      joints.push({ left, right });
  };
  const reachOf = (item?: number): Edge =>
    item === undefined ? { time: tier.start, span: tier.startTimeSpan } : endOf(tier, item);

  let furthest: number | undefined;
  let lastStart = NaN;
  for (const item of order.filter(isSound)) {
    const reached = furthest === undefined ? tier.start : ends[furthest];
    if (starts[item] !== reached && starts[item] !== lastStart) add(reachOf(furthest), startOf(tier, item));
    if (furthest === undefined || ends[item] > reached) furthest = item;
    lastStart = starts[item];
  }
  if (furthest !== undefined && ends[furthest] !== tier.end)
    add(reachOf(furthest), { time: tier.end, span: tier.endTimeSpan });
  return joints;
}

export function startOf(tier: Tier, item: number): Edge {
  return { time: tier.starts[item], span: tier.startSpan(item), item };
}

export function endOf(tier: Tier, item: number): Edge {
  return { time: tier.ends[item], span: tier.endSpan(item), item };
}

/** Gives one edge the time of another, as that one spells it. */
export function copyTime(grid: Grid, from: Omit<Edge, 'item'>, to: Span): SpanEdit {
  const spelling = grid.text.slice(from.span.start, from.span.end);
  return replace(to, spelling !== '' && Number(spelling) === from.time ? spelling : formatNumber(from.time));
}

export function moveEdge(grid: Grid, edge: Edge, onto: Edge, title: string): Settlement {
  return { time: onto.time, fix: { title, isSafe: false, edits: [copyTime(grid, onto, edge.span)] } };
}

export function placeOf(tier: Tier, item: number): Pick<Problem, 'tier' | 'start' | 'end'> {
  return { tier, start: tier.starts[item], end: tier.ends[item] };
}

/** `"ai"`, or "an empty interval". */
export function nameOf(tier: Tier, item: number): string {
  return tier.labels[item] === '' ? `an empty ${tier.kind}` : mention(tier.labels[item]);
}
