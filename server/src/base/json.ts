import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Span } from './span';

/** A tree whose nodes know their places, or the first fault. An empty text gives neither. Comments and trailing commas pass. */
export function parseJson(text: string): { tree?: Node; fault?: { span: Span; message: string } } {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length === 0) return { tree };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { fault: { span: { start: 0, end: 0 }, message: 'The JSON is nested too deeply' } };
  }
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  return { fault: { span: spanOf(errors[0]), message: `This is not valid JSON: ${cause.toLowerCase()}` } };
}

export function spanOf({ offset, length }: Pick<Node, 'offset' | 'length'>): Span {
  return { start: offset, end: offset + length };
}
