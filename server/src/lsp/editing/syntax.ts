import {
  FoldingRangeRequest,
  LSPErrorCodes,
  ResponseError,
  type SelectionRange,
  SelectionRangeRequest,
  type SemanticTokens,
  SemanticTokensBuilder,
  SemanticTokensRangeRequest,
  SemanticTokensRequest,
} from 'vscode-languageserver';
import type { Span } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { type Capture, loadSyntaxTrees, MAX_WHOLE_LENGTH, type SyntaxTrees } from '../../service/editing';
import { endOfLine } from '../../textgrid/lines';
import type { Session } from '../session';

/** The captures of highlights.scm, as LSP's standard token types. */
const TOKEN_TYPES: Readonly<Record<string, string>> = {
  property: 'property',
  operator: 'operator',
  comment: 'comment',
  keyword: 'keyword',
  label: 'keyword',
  type: 'type',
  number: 'number',
  constant: 'enumMember',
  'constant.builtin': 'enumMember',
  function: 'function',
  string: 'string',
  'string.escape': 'regexp',
};
export const LEGEND = [...new Set(Object.values(TOKEN_TYPES))];

/** Semantic tokens, folding and selection ranges, from tree-sitter. */
export function registerSyntax(session: Session): void {
  let loading: Promise<SyntaxTrees> | undefined;
  const trees = (): Promise<SyntaxTrees> => (loading ??= loadSyntaxTrees(session.corpus.workspace));
  const tokensIn = async (annotation: Annotation, span: Span): Promise<SemanticTokens> =>
    encode(annotation, await (await trees()).highlights(annotation, span));

  session.documents.onDidClose(
    ({ document }) => void loading?.then((each) => each.forget(session.pathOf(document.uri))),
  );

  session.onGrid(SemanticTokensRequest.type, (annotation) => {
    if (annotation.text.length <= MAX_WHOLE_LENGTH)
      return tokensIn(annotation, { start: 0, end: annotation.text.length });
    // An empty answer would stop VS Code from asking for ranges; this one is dropped quietly.
    return new ResponseError(
      LSPErrorCodes.ServerCancelled,
      'A grid of this size is highlighted by range only.',
    ) as never;
  });
  session.onGrid(SemanticTokensRangeRequest.type, (annotation, { range }) => {
    const { start, end } = annotation.spanOf(range);
    return tokensIn(annotation, { start, end: Math.min(end, start + MAX_WHOLE_LENGTH) });
  });

  session.onGrid(FoldingRangeRequest.type, async (annotation) => {
    return (await (await trees()).folds(annotation))
      .map((span) => annotation.rangeOf(span))
      .filter(({ start, end }) => start.line < end.line)
      .map(({ start, end }) => ({ startLine: start.line, endLine: end.line }));
  });

  session.onGrid(SelectionRangeRequest.type, async (annotation, { positions }) => {
    const offsets = positions.map((position) => annotation.offsetAt(position));
    const whole: SelectionRange = { range: annotation.rangeOf({ start: 0, end: annotation.text.length }) };
    return (await (await trees()).enclosing(annotation, offsets)).map((spans) =>
      spans.reduceRight((parent, span) => ({ range: annotation.rangeOf(span), parent }), whole),
    );
  });
}

/** Tokens may neither overlap nor span lines, so a string is cut around its escapes and at its line ends. */
function encode(annotation: Annotation, captures: readonly Capture[]): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  const push = (name: string, start: number, end: number): void => {
    for (let from = start; from < end;) {
      const to = name === 'string' || name === 'function' ? lineEndWithin(annotation.text, from, end) : end;
      const { line, character } = annotation.positionAt(from);
      if (to > from) builder.push(line, character, to - from, LEGEND.indexOf(TOKEN_TYPES[name]), 0);
      from = to + 1;
    }
  };
  for (let index = 0; index < captures.length;) {
    const outer = captures[index++];
    let from = outer.start;
    for (; index < captures.length && captures[index].start < outer.end; index++) {
      const inner = captures[index];
      push(outer.name, from, inner.start);
      push(inner.name, inner.start, inner.end);
      from = inner.end;
    }
    push(outer.name, from, outer.end);
  }
  return { data: builder.build().data };
}

function lineEndWithin(text: string, start: number, end: number): number {
  return start + endOfLine(text.slice(start, end), 0);
}
