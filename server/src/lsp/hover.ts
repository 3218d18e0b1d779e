import { HoverRequest } from 'vscode-languageserver';
import { itemAt } from '../textgrid/locate';
import type { HoverSection, Session } from './session';

export function addHoverSection(session: Session, describe: HoverSection): void {
  session.hoverSections.push(describe);
  session.router.provide(HoverRequest.type, ['textgrid', 'foreign'], ({ textDocument, position }) => {
    const annotation = session.annotation(textDocument.uri);
    const place = itemAt(annotation.grid, annotation.offsetAt(position));
    const value = place && describe(annotation, place);
    return value ? { contents: { kind: 'markdown' as const, value } } : null;
  });
}
