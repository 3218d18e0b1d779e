import { replace, type Span, type SpanEdit } from '../../base/span';
import type { Grid, Tier } from '../../textgrid/grid';
import { defineRule, type Problem } from '../rule';
import { hasAllValues } from './tier-rule';

export const wrongNumbering = defineRule({
  id: 'wrong-numbering',
  severity: 'info',
  why: 'Praat never reads the n of `intervals [n]`, but a skipped number often marks a lost item, and some programs rely on them. A list is reported once.',
  fix: 'Numbers the list from 1.',
  check({ grid }) {
    if (grid.form !== 'long' || !hasAllValues(grid)) return [];
    const problems = checkList(grid, grid.tiers.length, (index) => grid.tiers[index].numberSpan);
    for (const tier of grid.tiers)
      problems.push(...checkList(grid, tier.labels.length, (item) => tier.itemNumberSpan(item), tier));
    return problems;
  },
});

function checkList(
  { text }: Grid,
  count: number,
  spanOf: (index: number) => Span | undefined,
  tier?: Tier,
): Problem[] {
  const misnumbered = (index: number): Span | undefined => {
    const span = spanOf(index);
    return span && numberAt(text, span) !== index + 1 ? span : undefined;
  };
  for (let index = tier?.numberedInOrder ?? 0; index < count; index++) {
    const span = misnumbered(index);
    if (!span) continue;
    const [written, due] = [numberAt(text, span), index + 1];
    const skipped = written === due + 1 ? `[${due}]` : `[${due}] to [${written - 1}]`;
    const message =
      written > due
        ? `The numbering skips ${skipped}`
        : `The numbering has [${written}] where [${due}] is due`;
    const renumberAll = (): SpanEdit[] =>
      Array.from({ length: count }, (_, each) => misnumbered(each)).flatMap((wrong, each) =>
        wrong ? [replace(wrong, String(each + 1))] : [],
      );
    return [
      { span, tier, message, fixes: () => [{ title: 'Renumber', isSafe: true, edits: renumberAll() }] },
    ];
  }
  return [];
}

function numberAt(text: string, { start, end }: Span): number {
  let number = 0;
  for (let at = start; at < end; at++) number = number * 10 + text.charCodeAt(at) - 0x30;
  return number;
}
