import {
  type Location,
  PrepareRenameRequest,
  ReferencesRequest,
  RenameRequest,
  type TextDocumentEdit,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { pathOf } from '../../corpus/uris';
import { isFragileInEditor } from '../../service/editing/rename-on-disk';
import { renameEdits, subjectOf, visitUses } from '../../service/editing/uses';
import { type Name, nameAt, nameOf } from '../../textgrid/locate';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';
import { offerRenameOnDisk, reportUnread } from './left-out';

const PREVIEW = 'rename';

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
    const origin = pathOf(params.textDocument.uri);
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
    const documentEdits: TextDocumentEdit[] = [];
    const fragile: string[] = [];
    const { cancellation } = session.workFor(token);
    const unread = await visitUses(
      corpus,
      pathOf(params.textDocument.uri),
      subject,
      cancellation,
      (annotation, uses) => {
        const edits = renameEdits(annotation, uses, newName);
        if (edits.length === 0) return;
        if (!corpus.isOpen(annotation.path) && isFragileInEditor(annotation))
          return void fragile.push(annotation.path);
        const uri = session.uriOf(annotation.path);
        const version = session.documents.get(uri)?.version ?? null;
        documentEdits.push({ textDocument: { uri, version }, edits: session.textEdits(annotation, edits) });
      },
    );
    reportUnread(session, unread);
    if (fragile.length > 0) void offerRenameOnDisk(session, fragile, subject, newName);
    return asWorkspaceEdit(session, documentEdits, `Rename to ${mention(newName)}`);
  });
}

/** One edit, which editors undo in one step. If it reaches other files, it asks for a preview. */
function asWorkspaceEdit(
  { client }: Session,
  documentChanges: TextDocumentEdit[],
  label: string,
): WorkspaceEdit {
  const support = client.workspace?.workspaceEdit;
  if (!support?.documentChanges) {
    return {
      changes: Object.fromEntries(
        documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits]),
      ),
    };
  }
  if (!support.changeAnnotationSupport || documentChanges.length < 2) return { documentChanges };
  return {
    changeAnnotations: { [PREVIEW]: { label, needsConfirmation: true } },
    documentChanges: documentChanges.map(({ textDocument, edits }) => ({
      textDocument,
      edits: edits.map((edit) => ({ ...edit, annotationId: PREVIEW })),
    })),
  };
}
