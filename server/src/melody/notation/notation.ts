import type { Span } from '../../base/span';
import { codeFaults } from '../written-code';
import { scanLines, type ContourLine } from './lines';
import type { NotationProblem, Statements } from './statements';

/** One `.melody` text as plain data. Broken input gives one too, and a fault stays within its line. */
export interface Notation extends Statements {
  readonly text: string;
  readonly contours: readonly ContourLine[];
}

const MOST_SYMBOL_FAULTS = 10_000;

export async function readNotation(text: string): Promise<Notation> {
  const contours: ContourLine[] = [];
  const statements = await visitNotation(text, (contour) => contours.push(contour));
  return { ...statements, text, contours };
}

/** Reads a text without keeping its contours, which saves memory on a large one. */
export async function visitNotation(
  text: string,
  visit: (contour: ContourLine, isValid: boolean) => void,
): Promise<Statements> {
  if (text.includes('\0')) {
    const message = 'This file is not UTF-8 text; it may be UTF-16. Save it as UTF-8';
    const problem = { rule: 'melody-syntax', span: { start: 0, end: 1 }, message } as const;
    return { patterns: [], problems: [problem], tidyLines: [] };
  }
  const problems: NotationProblem[] = [];
  const others: Span[] = [];
  const onContour = (contour: ContourLine): void => {
    const faults = codeFaults(contour.code);
    const offset = contour.codeSpan.start;
    for (const { span, message } of faults) {
      if (problems.length > MOST_SYMBOL_FAULTS) break;
      problems.push({
        rule: 'melody-symbol',
        span: { start: offset + span.start, end: offset + span.end },
        message:
          problems.length < MOST_SYMBOL_FAULTS
            ? message
            : 'From here on, faulty codes are left out without a message',
      });
    }
    visit(contour, faults.length === 0);
  };
  scanLines(text, onContour, (line) => others.push(line));
  if (others.length === 0) return { patterns: [], problems, tidyLines: [] };

  const { readStatements } = await import('./statements');
  const statements = await readStatements(text, others);
  return {
    ...statements,
    problems: problems.concat(statements.problems).sort((a, b) => a.span.start - b.span.start),
  };
}
