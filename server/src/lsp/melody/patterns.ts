import {
  CodeLensRequest,
  DefinitionRequest,
  DocumentHighlightRequest,
  DocumentSymbolRequest,
  HoverRequest,
  PrepareRenameRequest,
  ReferencesRequest,
  RenameRequest,
  SymbolKind,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { commandLink } from '../../base/markdown';
import type { Span } from '../../base/span';
import { patternNamedAt, renamePattern } from '../../melody/notation/editing';
import type { PatternDefinition } from '../../melody/notation/statements';
import type { FindPatternParams } from '../../protocol/melody';
import type { MelodyDocument } from '../../service/melody';
import type { RequestType } from '../router';
import type { Session } from '../session';

interface NamedPattern extends MelodyDocument {
  readonly pattern: PatternDefinition;
  /** The name under the cursor. */
  readonly span: Span;
}

const FIND_TITLE = 'Find in corpus';
const FIND_COMMAND = 'intona.findPattern';

/** Definition, references, rename, outline and "find in corpus" for the patterns of a `.melody` file. */
export function registerPatterns(session: Session): void {
  const onName = <Params extends TextDocumentPositionParams, Result>(
    type: RequestType<Params, Result>,
    answer: (named: NamedPattern, params: Params) => NoInfer<Result>,
  ): void =>
    session.onNotation(type, (document, params) => {
      const named = patternNamedAt(document.notation, document.source.offsetAt(params.position));
      return named && answer({ ...document, ...named }, params);
    });

  onName(DefinitionRequest.type, ({ source, pattern }, { textDocument: { uri } }) => [
    { uri, range: source.rangeOf(pattern.nameSpan) },
  ]);
  onName(ReferencesRequest.type, ({ source, pattern }, { textDocument: { uri }, context }) => {
    const spans = context.includeDeclaration ? [pattern.nameSpan, ...pattern.uses] : pattern.uses;
    return spans.map((span) => ({ uri, range: source.rangeOf(span) }));
  });
  onName(DocumentHighlightRequest.type, ({ source, pattern }) =>
    [pattern.nameSpan, ...pattern.uses].map((span) => ({ range: source.rangeOf(span) })),
  );
  onName(PrepareRenameRequest.type, ({ source, span }) => source.rangeOf(span));
  onName(RenameRequest.type, ({ source, notation, pattern }, { newName }) =>
    session.workspaceEdit(source, renamePattern(notation, pattern, newName)),
  );
  onName(HoverRequest.type, ({ source, pattern, span }, { textDocument: { uri } }) => {
    // Indented code cannot be ended by anything in the line's comment.
    const definition = `    ${source.text.slice(pattern.span.start, pattern.span.end).trim()}`;
    const link = pattern.tree ? commandLink(FIND_TITLE, FIND_COMMAND, searchFor(pattern, uri)) : '';
    return {
      range: source.rangeOf(span),
      contents: { kind: 'markdown' as const, value: `${definition}\n\n${link}` },
    };
  });

  session.onNotation(DocumentSymbolRequest.type, ({ source, notation }) => {
    return notation.patterns.map(({ name, span, nameSpan }) => ({
      name,
      kind: SymbolKind.Function,
      range: source.rangeOf(span),
      selectionRange: source.rangeOf(nameSpan),
    }));
  });
  session.onNotation(CodeLensRequest.type, ({ source, notation }, { textDocument: { uri } }) => {
    if (!session.isOwnClient) return [];
    return notation.patterns
      .filter(({ tree }) => tree)
      .map((pattern) => ({
        range: source.rangeOf(pattern.nameSpan),
        command: { title: FIND_TITLE, command: FIND_COMMAND, arguments: [searchFor(pattern, uri)] },
      }));
  });
}

function searchFor({ name }: PatternDefinition, uri: string): FindPatternParams {
  return { expression: name, uri };
}
