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
import type { SourceText } from '../../corpus/source-text';
import { patternNamedAt, renamePattern } from '../../melody/notation/editing';
import type { Notation } from '../../melody/notation/notation';
import type { PatternDefinition } from '../../melody/notation/statements';
import type { FindPatternParams } from '../../protocol/melody';
import { notationOf } from '../../service/melody';
import type { Session } from '../session';

interface NamedPattern {
  readonly source: SourceText;
  readonly notation: Notation;
  readonly pattern: PatternDefinition;
  /** The name under the cursor. */
  readonly span: Span;
}

const FIND_TITLE = 'Find in corpus';
const FIND_COMMAND = 'intona.findPattern';

/** Definition, references, rename, outline and "find in corpus" for the patterns of a `.melody` file. */
export function registerPatterns(session: Session): void {
  const { router, corpus, capabilities } = session;
  capabilities.definitionProvider ??= true;
  capabilities.referencesProvider ??= true;
  capabilities.documentHighlightProvider ??= true;
  capabilities.documentSymbolProvider ??= true;
  capabilities.renameProvider ??= { prepareProvider: true };
  capabilities.codeLensProvider ??= {};

  const onName =
    <Params extends TextDocumentPositionParams, Result>(
      answer: (named: NamedPattern, params: Params) => Result,
    ) =>
    async (params: Params): Promise<Result | undefined> => {
      const document = await notationOf(corpus, session.pathOf(params.textDocument.uri));
      const named = patternNamedAt(document.notation, document.source.offsetAt(params.position));
      return named && answer({ ...document, ...named }, params);
    };

  router.provide(
    DefinitionRequest.type,
    'melody',
    onName(({ source, pattern }, { textDocument: { uri } }) => [
      { uri, range: source.rangeOf(pattern.nameSpan) },
    ]),
  );
  router.provide(
    ReferencesRequest.type,
    'melody',
    onName(({ source, pattern }, { textDocument: { uri }, context }) => {
      const spans = context.includeDeclaration ? [pattern.nameSpan, ...pattern.uses] : pattern.uses;
      return spans.map((span) => ({ uri, range: source.rangeOf(span) }));
    }),
  );
  router.provide(
    DocumentHighlightRequest.type,
    'melody',
    onName(({ source, pattern }) =>
      [pattern.nameSpan, ...pattern.uses].map((span) => ({ range: source.rangeOf(span) })),
    ),
  );
  router.provide(
    PrepareRenameRequest.type,
    'melody',
    onName(({ source, span }) => source.rangeOf(span)),
  );
  router.provide(
    RenameRequest.type,
    'melody',
    onName(({ source, notation, pattern }, { newName }) =>
      session.workspaceEdit(source, renamePattern(notation, pattern, newName)),
    ),
  );
  router.provide(
    HoverRequest.type,
    'melody',
    onName(({ source, pattern, span }, { textDocument: { uri } }) => {
      // Indented code cannot be ended by anything in the line's comment.
      const definition = `    ${source.text.slice(pattern.span.start, pattern.span.end).trim()}`;
      const link = pattern.tree ? commandLink(FIND_TITLE, FIND_COMMAND, searchFor(pattern, uri)) : '';
      return {
        range: source.rangeOf(span),
        contents: { kind: 'markdown' as const, value: `${definition}\n\n${link}` },
      };
    }),
  );

  router.provide(DocumentSymbolRequest.type, 'melody', async ({ textDocument: { uri } }) => {
    const { source, notation } = await notationOf(corpus, session.pathOf(uri));
    return notation.patterns.map(({ name, span, nameSpan }) => ({
      name,
      kind: SymbolKind.Function,
      range: source.rangeOf(span),
      selectionRange: source.rangeOf(nameSpan),
    }));
  });
  router.provide(CodeLensRequest.type, 'melody', async ({ textDocument: { uri } }) => {
    if (!session.isOwnClient) return [];
    const { source, notation } = await notationOf(corpus, session.pathOf(uri));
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
