import {
  type DocumentSymbol,
  DocumentSymbolRequest,
  type SymbolInformation,
  SymbolKind,
  type WorkspaceSymbolParams,
} from 'vscode-languageserver';
import type { Annotation } from '../../corpus/annotation';
import { displayName, formatTimes, outline, type OutlineEntry, searchSymbols } from '../../service/editing';
import { nameOf } from '../../textgrid/locate';
import type { Session } from '../session';

const KINDS: Readonly<Record<OutlineEntry['kind'], SymbolKind>> = {
  tier: SymbolKind.Namespace,
  stretch: SymbolKind.Array,
  interval: SymbolKind.String,
  point: SymbolKind.Event,
};

/** The outline of a grid, and tiers and labels by name throughout the corpus. */
export function registerSymbols(session: Session): void {
  session.onGrid(DocumentSymbolRequest.type, (annotation) =>
    outline(annotation).map((entry) => toSymbol(annotation, entry)),
  );

  session.router.answer('workspace/symbol', async ({ query }: WorkspaceSymbolParams, work) => {
    const symbols: SymbolInformation[] = [];
    await searchSymbols(session.corpus, query, work.cancellation, (annotation, cursor) => {
      const { tier, item, text, span } = nameOf(annotation.grid, cursor);
      symbols.push({
        name: displayName(text) || '?',
        kind: KINDS[item === undefined ? 'tier' : tier.kind],
        location: { uri: session.uriOf(annotation.path), range: annotation.rangeOf(span) },
        containerName:
          item === undefined
            ? undefined
            : `${displayName(tier.name)} ${formatTimes(tier.starts[item], tier.ends[item])}`,
      });
    });
    return symbols;
  });
}

function toSymbol(annotation: Annotation, entry: OutlineEntry): DocumentSymbol {
  return {
    name: entry.name,
    detail: entry.detail,
    kind: KINDS[entry.kind],
    range: annotation.rangeOf(entry.span),
    selectionRange: annotation.rangeOf(entry.nameSpan),
    children: entry.children?.map((child) => toSymbol(annotation, child)),
  };
}
