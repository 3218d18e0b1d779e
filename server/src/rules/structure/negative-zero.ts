import { replace, type Span } from '../../base/span';
import { defineRule } from '../rule';

export const negativeZero = defineRule({
  id: 'negative-zero',
  severity: 'hint',
  why: 'Praat reads `-0` and writes it back, but some other programs cannot read it. A file is reported once.',
  fix: 'Drops the sign, in the whole file.',
  check({ grid }) {
    const spans: Span[] = Object.is(grid.start, -0) ? [grid.startTimeSpan] : [];
    for (const tier of grid.tiers) {
      if (Object.is(tier.start, -0)) spans.push(tier.startTimeSpan);
      // Zero can only be among the first times of a sorted tier.
      for (let item = 0; item < tier.labels.length && tier.starts[item] <= 0; item++) {
        if (Object.is(tier.starts[item], -0)) spans.push(tier.startSpan(item));
        if (tier.kind === 'interval' && Object.is(tier.ends[item], -0)) spans.push(tier.endSpan(item));
      }
    }
    const signed = spans.filter(({ start }) => grid.text[start] === '-');
    if (signed.length === 0) return [];
    const edits = signed.map(({ start }) => replace({ start, end: start + 1 }, ''));
    const message = 'Praat reads -0 as a time, but some other programs cannot';
    return [{ span: signed[0], message, fixes: () => [{ title: 'Write 0', isSafe: true, edits }] }];
  },
});
