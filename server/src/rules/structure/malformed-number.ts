import { lazy } from '../../base/collections';
import { replace, type Span } from '../../base/span';
import type { Grid } from '../../textgrid/grid';
import { formatNumber } from '../../textgrid/spelling';
import { defineRule, type Fix } from '../rule';
import { problemOf } from './syntax-rule';

export const malformedNumber = defineRule({
  id: 'malformed-number',
  severity: 'error',
  why: 'Praat reads `1,5` and `1:30` as 1, skips `.5`, and takes `1e` for an undefined time. Spellings that only Praat reads rightly, such as `3/2`, get a warning.',
  fix: 'Writes the number that was meant or, for an undefined time, the one that its neighbours imply (unsafe).',
  check({ grid }) {
    if (grid.faults.length === 0) return [];
    const implied = lazy(() => impliedTimes(grid));
    const guess = (span: Span): Fix[] => {
      const time = implied().get(span.start);
      if (time === undefined) return [];
      const spelling = formatNumber(time);
      return [
        {
          title: `Write ${spelling}, as its neighbours imply`,
          isSafe: false,
          edits: [replace(span, spelling)],
        },
      ];
    };
    return grid.faults
      .filter((fault) => fault.kind === 'number')
      .map((fault) =>
        fault.repair ? problemOf(fault) : { ...problemOf(fault), fixes: () => guess(fault.span) },
      );
  },
});

/** The likeliest value of each undefined time, by its offset. */
function impliedTimes(grid: Grid): Map<number, number> {
  const implied = new Map<number, number>();
  const imply = (time: number, span: Span, ...candidates: number[]): void => {
    const value = Number.isNaN(time) ? candidates.find(Number.isFinite) : undefined;
    if (value !== undefined) implied.set(span.start, value);
  };
  imply(grid.start, grid.startTimeSpan, grid.tiers[0]?.start, 0);
  imply(grid.end, grid.endTimeSpan, grid.tiers[0]?.end);
  for (const tier of grid.tiers) {
    const { starts, ends, labels } = tier;
    imply(tier.start, tier.startTimeSpan, grid.start, 0);
    imply(tier.end, tier.endTimeSpan, grid.end, ends[labels.length - 1]);
    labels.forEach((_, item) => {
      const [before, after] = [ends[item - 1] ?? tier.start, starts[item + 1] ?? tier.end];
      if (tier.kind === 'point') return imply(starts[item], tier.startSpan(item), (before + after) / 2);
      imply(starts[item], tier.startSpan(item), before, ((starts[item - 1] ?? tier.start) + ends[item]) / 2);
      imply(ends[item], tier.endSpan(item), after);
    });
  }
  return implied;
}
