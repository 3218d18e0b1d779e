import { replace } from '../../../base/span';
import { levelOf, type Token } from '../sentence';
import { mention } from '../../../textgrid/spelling';
import { defineRule, type Problem } from '../../../rules/rule';
import type { SentenceContext } from './context';

export const breakMark = defineRule<SentenceContext>({
  id: 'break-mark',
  severity: 'warning',
  why: 'In a prosody text, a break mark is `#1`, `#2`, `#3` or `#4`, in ASCII, once, after a character. Training scripts drop other marks, or read them as text.',
  fix: 'Respells the mark, or removes one that a higher mark implies (safe). Removes a mark that has no meaning (unsafe).',
  *check({ sentence }) {
    for (const mark of sentence.leadingMarks) yield removal(mark, 'follows no character', false);
    for (const { marks } of sentence.characters) {
      const legal = marks.filter((mark) => /^[1-4]$/.test(levelOf(mark)));
      const highest = legal.toSorted((a, b) => Number(levelOf(b)) - Number(levelOf(a))).at(0);
      for (const mark of marks) {
        const proper = `#${levelOf(mark)}`;
        if (!legal.includes(mark)) yield removal(mark, 'is no break mark: the levels are #1 to #4', false);
        else if (mark !== highest) yield removal(mark, 'is a second mark after one character', true);
        else if (mark.text !== proper) {
          yield {
            span: mark,
            message: `${mention(mark.text)} should be typed as ${proper}`,
            fixes: () => [{ title: `Change to ${proper}`, isSafe: true, edits: [replace(mark, proper)] }],
          };
        }
      }
    }
  },
});

function removal(mark: Token, fault: string, isSafe: boolean): Problem {
  return {
    span: mark,
    message: `${mention(mark.text)} ${fault}`,
    fixes: () => [{ title: 'Remove the mark', isSafe, edits: [replace(mark, '')] }],
  };
}
