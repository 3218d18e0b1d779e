import type { Span } from '../../base/span';
import { showSymbols, type CodeFault } from '../written-code';
import { parseLine } from './services';

/** The parser recurses at each bracket, and this keeps it far from the end of the stack. */
const MOST_BRACKETS = 50;
const LONGEST_LINE = 2000;

/** How each kind of line is written, by its first symbol. */
const FORMS: Record<string, string> = {
  $: 'A pattern is written like $hat = [b-f] =? [C-Z]',
  '%': 'The only directive is %version 1',
  '#': 'A comment starts with !',
};
const CONTOUR_FORM = 'A contour is written like name: b=C @ "file.TextGrid" 0.52-1.31';

/** The first fault of syntax in a line that is not a well-formed contour, in words for its writer. */
export function syntaxFault(line: string): CodeFault | undefined {
  const form = FORMS[line.trimStart()[0]] ?? CONTOUR_FORM;
  const [statement] = line.trimStart().startsWith('$') ? line.split('!') : [line];
  if (statement.length > LONGEST_LINE || statement.split('(').length > MOST_BRACKETS + 1) {
    const message = `Only a contour may have over ${LONGEST_LINE} characters or ${MOST_BRACKETS} brackets. ${form}`;
    return { span: { start: 0, end: line.length }, message };
  }
  const { lexerErrors, parserErrors } = parseLine(line);
  const [first] = [
    ...lexerErrors.map(({ offset, length }): Span => ({ start: offset, end: offset + length })),
    ...parserErrors.map(({ token }): Span => {
      const start = Number.isFinite(token.startOffset) ? token.startOffset : line.length;
      return { start, end: start + token.image.length };
    }),
  ].sort((a, b) => a.start - b.start);
  if (!first) return undefined;

  if (first.start >= line.length) {
    const end = line.replace(/\s![^"]*$/, '').trimEnd().length;
    return { span: { start: end - 1, end }, message: `The line ends too early. ${form}` };
  }
  const found = line.slice(first.start, first.end);
  const isOpenQuote = first.start === lexerErrors[0]?.offset && found.startsWith('"');
  const cause = isOpenQuote ? 'This quote is never closed' : `${showSymbols(found)} does not belong here`;
  return { span: first, message: `${cause}. ${form}` };
}
