import { type Span, touches } from '../../base/span';
import type { Grid } from '../../textgrid/grid';
import { cursorAt } from '../../textgrid/locate';

/** The two numbers of the boundary at an offset, if they are spelt alike: editors link equal text only. */
export function boundaryNumbersAt(grid: Grid, offset: number): [Span, Span] | undefined {
  const { tier, item } = cursorAt(grid, offset) ?? {};
  if (tier?.kind !== 'interval' || item === undefined) return undefined;
  const isOnStart = touches(tier.startSpan(item), offset);
  if (!isOnStart && !touches(tier.endSpan(item), offset)) return undefined;
  const right = isOnStart ? item : item + 1;
  if (right === 0 || right === tier.labels.length) return undefined;
  const numbers: [Span, Span] = [tier.endSpan(right - 1), tier.startSpan(right)];
  const [end, start] = numbers.map((span) => grid.text.slice(span.start, span.end));
  return end === start && end !== '' ? numbers : undefined;
}
