import type { TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver';
import { messageOf } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { isFragileInEditor } from '../../service/editing';
import type { Session } from '../session';
import { offerRenameOnDisk, reportUnchanged } from './left-out';

const PREVIEW = 'preview';

/** Gathers edits of many grids, and keeps the editor away from the files that it would damage. */
export class CorpusEdit {
  private readonly documentEdits: TextDocumentEdit[] = [];
  private readonly fragile: string[] = [];
  private readonly refusals: string[] = [];

  constructor(private readonly session: Session) {}

  add(annotation: Annotation, edits: readonly SpanEdit[]): void {
    const { session } = this;
    if (edits.length === 0) return;
    if (!session.corpus.isOpen(annotation.path) && !this.isWritable(annotation.path)) return;
    if (!session.corpus.isOpen(annotation.path) && isFragileInEditor(annotation))
      return void this.fragile.push(annotation.path);
    const uri = session.uriOf(annotation.path);
    const version = session.documents.get(uri)?.version ?? null;
    this.documentEdits.push({ textDocument: { uri, version }, edits: session.textEdits(annotation, edits) });
  }

  /** The editor's part. For the other files the user is offered `what`, which `editsOf` then does on disk. */
  finish(label: string, what: string, editsOf: (annotation: Annotation) => SpanEdit[]): WorkspaceEdit {
    if (this.fragile.length > 0) void offerRenameOnDisk(this.session, this.fragile, what, editsOf);
    reportUnchanged(this.session, this.refusals);
    return asWorkspaceEdit(this.session, this.documentEdits, label);
  }

  /** The editor saves the closed files that it edits, and would follow a link out of the corpus. */
  private isWritable(path: string): boolean {
    const { corpus } = this.session;
    try {
      corpus.workspace.requireWritable(path);
      return true;
    } catch (error) {
      this.refusals.push(`${corpus.nameOf(path)}: ${messageOf(error)}`);
      return false;
    }
  }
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
