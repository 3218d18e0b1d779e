import {
  type Location,
  PrepareRenameRequest,
  ReferencesRequest,
  RenameRequest,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { renameEdits, subjectOf, usesIn, visitUses } from '../../service/editing';
import { type Name, nameAt, nameOf } from '../../textgrid/locate';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';
import { CorpusEdit } from './corpus-edit';
import { reportUnread } from './left-out';

/** References to a label or tier throughout the corpus, and renaming it there. */
export function registerRename(session: Session): void {
  const { router, corpus, capabilities } = session;
  const find = ({ textDocument, position }: TextDocumentPositionParams): Name | undefined => {
    const annotation = session.annotation(textDocument.uri);
    return nameAt(annotation.grid, annotation.offsetAt(position));
  };
  const requireName = (params: TextDocumentPositionParams): Name => {
    const name = find(params);
    if (!name) throw new UserError('Only a label or the name of a tier can be renamed.');
    return name;
  };

  capabilities.referencesProvider = true;
  router.provide(ReferencesRequest.type, 'textgrid', async (params, token) => {
    const name = find(params);
    if (!name) return undefined;
    const locations: Location[] = [];
    const { cancellation } = session.workFor(token);
    const origin = session.pathOf(params.textDocument.uri);
    const unread = await visitUses(corpus, origin, subjectOf(name), cancellation, (annotation, uses) => {
      const uri = session.uriOf(annotation.path);
      for (const use of uses)
        locations.push({ uri, range: annotation.rangeOf(nameOf(annotation.grid, use).span) });
    });
    reportUnread(session, unread);
    return locations;
  });

  capabilities.renameProvider = { prepareProvider: true };
  router.provide(PrepareRenameRequest.type, 'textgrid', (params) => {
    const { span, text } = requireName(params);
    return { range: session.annotation(params.textDocument.uri).rangeOf(span), placeholder: text };
  });

  router.provide(RenameRequest.type, 'textgrid', async (params, token) => {
    const subject = subjectOf(requireName(params));
    const { newName } = params;
    if (subject.label === undefined && newName.trim() === '') throw new UserError('A tier needs a name.');
    const edit = new CorpusEdit(session);
    const { cancellation } = session.workFor(token);
    const origin = session.pathOf(params.textDocument.uri);
    const unread = await visitUses(corpus, origin, subject, cancellation, (annotation, uses) =>
      edit.add(annotation, renameEdits(annotation, uses, newName)),
    );
    reportUnread(session, unread);
    return edit.finish(
      `Rename to ${mention(newName)}`,
      `change ${mention(subject.label ?? subject.tierName)} to ${mention(newName)}`,
      (annotation) => renameEdits(annotation, usesIn(annotation.grid, subject), newName),
    );
  });
}
