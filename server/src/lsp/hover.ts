import { HoverRequest } from 'vscode-languageserver';
import type { Annotation } from '../corpus/annotation';
import type { ItemRef } from '../prosody/speech';
import { itemAt } from '../textgrid/locate';
import type { Session } from './session';

/** Adds a section of Markdown to the hover over an interval or point. It must never wait. */
export function addHoverSection(
  session: Session,
  describe: (annotation: Annotation, place: ItemRef) => string | undefined,
): void {
  session.capabilities.hoverProvider = true;
  session.router.provide(HoverRequest.type, 'textgrid', ({ textDocument, position }) => {
    const annotation = session.annotation(textDocument.uri);
    const place = itemAt(annotation.grid, annotation.offsetAt(position));
    const value = place && describe(annotation, place);
    return value ? { contents: { kind: 'markdown' as const, value } } : null;
  });
}
