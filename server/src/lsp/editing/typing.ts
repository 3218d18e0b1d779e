import {
  CompletionItemKind,
  CompletionRequest,
  InlayHintKind,
  InlayHintRequest,
  LinkedEditingRangeRequest,
} from 'vscode-languageserver';
import { boundaryNumbersAt, hintsIn, suggestionsAt } from '../../service/editing';
import type { Session } from '../session';

/** What may be typed while two numbers stay linked. */
const NUMBER_PATTERN = '[-+0-9.,eE]+';

/** Help while typing: completion, inlay hints, and a boundary's two numbers edited as one. */
export function registerTyping(session: Session): void {
  session.onGrid(CompletionRequest.type, (annotation, { position }) => {
    const found = suggestionsAt(annotation, annotation.offsetAt(position), session.analysis.inventory);
    if (!found) return undefined;
    const range = annotation.rangeOf(found.span);
    return {
      isIncomplete: found.isPartial,
      items: found.items.map(({ label, typed, text, detail, meaning }, rank) => ({
        label,
        kind: CompletionItemKind.Value,
        detail,
        documentation: meaning,
        filterText: typed,
        sortText: String(rank).padStart(4, '0'),
        textEdit: { range, newText: text },
      })),
    };
  });

  session.onGrid(InlayHintRequest.type, (annotation, { range }) => {
    return hintsIn(annotation, annotation.spanOf(range)).map(({ offset, text, kind }) => ({
      position: annotation.positionAt(offset),
      label: text,
      ...(kind === 'key'
        ? { kind: InlayHintKind.Parameter, paddingRight: true }
        : { kind: InlayHintKind.Type, paddingLeft: true }),
    }));
  });

  session.onGrid(LinkedEditingRangeRequest.type, (annotation, { position }) => {
    const numbers = boundaryNumbersAt(annotation.grid, annotation.offsetAt(position));
    return (
      numbers && { ranges: numbers.map((span) => annotation.rangeOf(span)), wordPattern: NUMBER_PATTERN }
    );
  });
}
