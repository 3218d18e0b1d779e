import { sum } from '../../base/numbers';
import { applyEdits, type SpanEdit } from '../../base/span';

/** From this many edits on, VS Code joins them into one. */
const JOINED_EDITS = 1000;
/**
 * It applies an edit line by line, moving all later lines each time, so the work is the product of the edit's length and
 * the length of the text after it. This much, in characters, is about a third of a second.
 */
const MOST_WORK = 2.5e11;

/**
 * Edits that will not stall VS Code, nor when they are undone. The `[n]` of later items may stay as they are: Praat never reads
 * them, and `wrong-numbering` then offers to mend them. Any other large edit is made to reach the end of the text.
 */
export function quickToApply(text: string, edits: readonly SpanEdit[]): readonly SpanEdit[] {
  if (edits.length === 0) return edits;
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const [{ start }, { end }] = [sorted[0], sorted[sorted.length - 1]];
  const length =
    edits.length >= JOINED_EDITS
      ? end - start
      : sum(edits.map((edit) => edit.end - edit.start + edit.text.length));
  if (length * (text.length - start) <= MOST_WORK) return edits;
  const others = edits.filter((edit) => text[edit.start - 1] !== '[' || text[edit.end] !== ']');
  if (others.length > 0 && edits.length - others.length >= JOINED_EDITS) return quickToApply(text, others);
  return [{ start, end: text.length, text: applyEdits(text, edits).slice(start) }];
}
