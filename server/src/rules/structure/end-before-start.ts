import type { Grid, Tier } from '../../textgrid/grid';
import { formatNumber } from '../../textgrid/spelling';
import type { Fix, Problem, Rule } from '../rule';
import { copyTime, endOf, placeOf, startOf, tierRule, type Edge } from './tier-rule';

const onTiers = tierRule({
  id: 'end-before-start',
  severity: 'error',
  why: 'Praat refuses a grid, tier or interval that ends before it starts, and does not say where.',
  fix: 'Fits an interval between its neighbours, or swaps the two times. Both are unsafe: listen to the recording.',
  *check({ grid, tier }) {
    if (tier.start > tier.end) yield { ...reversedExtent(grid, tier, 'tier'), tier };
    for (let item = 0; item < tier.labels.length; item++) {
      if (!(tier.starts[item] > tier.ends[item])) continue;
      const [start, end] = [startOf(tier, item), endOf(tier, item)];
      const fixes = (): Fix[] => [...fitBetweenNeighbours(grid, tier, item), swap(grid, start, end)];
      yield { ...placeOf(tier, item), span: end.span, message: messageFor('interval', start, end), fixes };
    }
  },
});

export const endBeforeStart: Rule = {
  ...onTiers,
  check(context) {
    const { grid } = context;
    return grid.start > grid.end
      ? [reversedExtent(grid, grid, 'grid'), ...onTiers.check(context)]
      : onTiers.check(context);
  },
};

function reversedExtent(grid: Grid, owner: Grid | Tier, noun: string): Problem {
  const start = { time: owner.start, span: owner.startTimeSpan };
  const end = { time: owner.end, span: owner.endTimeSpan };
  return { span: end.span, message: messageFor(noun, start, end), fixes: () => [swap(grid, start, end)] };
}

function messageFor(noun: string, start: Edge, end: Edge): string {
  const [from, to] = [formatNumber(start.time), formatNumber(end.time)];
  return `This ${noun} starts at ${from} s but ends at ${to} s: Praat refuses the file`;
}

function swap(grid: Grid, start: Edge, end: Edge): Fix {
  const edits = [copyTime(grid, end, start.span), copyTime(grid, start, end.span)];
  return { title: 'Swap the two times', isSafe: false, edits };
}

function fitBetweenNeighbours(grid: Grid, tier: Tier, item: number): Fix[] {
  const from = item > 0 ? endOf(tier, item - 1) : { time: tier.start, span: tier.startTimeSpan };
  const to =
    item + 1 < tier.labels.length ? startOf(tier, item + 1) : { time: tier.end, span: tier.endTimeSpan };
  if (!(from.time < to.time)) return [];
  const edits = [copyTime(grid, from, tier.startSpan(item)), copyTime(grid, to, tier.endSpan(item))];
  return [{ title: 'Fit the interval between its neighbours', isSafe: false, edits }];
}
