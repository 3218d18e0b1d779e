import type { SpanEdit } from '../../base/span';

/** From this many edits on, VS Code joins them into one, which it then applies line by line. */
const JOINED_EDITS = 1000;
/** That takes the product of the edit's length and the text's. This much, in characters, is about a third of a second. */
const MOST_WORK = 2.5e11;

/**
 * Leaves the `[n]` of later items as they are where renumbering them would stall VS Code. Praat never reads those
 * numbers, and `wrong-numbering` then offers to mend them.
 */
export function withoutSlowRenumbering(text: string, edits: readonly SpanEdit[]): readonly SpanEdit[] {
  const isNumber = ({ start, end }: SpanEdit): boolean => text[start - 1] === '[' && text[end] === ']';
  const numbers = edits.filter(isNumber);
  if (numbers.length < JOINED_EDITS || numbers.length === edits.length) return edits;
  const reach = Math.abs(numbers[numbers.length - 1].end - numbers[0].start);
  return reach * text.length > MOST_WORK ? edits.filter((edit) => !isNumber(edit)) : edits;
}
