import { HoverRequest } from 'vscode-languageserver';
import type { Annotation } from '../corpus/annotation';
import type { ItemRef } from '../prosody/speech';
import { itemAt } from '../textgrid/locate';
import type { Session } from './session';

/** A section of Markdown for the hover over an interval or point. It must never wait. */
export type HoverSection = (annotation: Annotation, place: ItemRef) => string | undefined;

export function addHoverSection(session: Session, describe: HoverSection): void {
  session.capabilities.hoverProvider = true;
  session.hoverSections.push(describe);
  session.router.provide(HoverRequest.type, 'textgrid', ({ textDocument, position }) => {
    const annotation = session.annotation(textDocument.uri);
    const place = itemAt(annotation.grid, annotation.offsetAt(position));
    const value = place && describe(annotation, place);
    return value ? { contents: { kind: 'markdown' as const, value } } : null;
  });
}
