import * as vscode from 'vscode';
import { saveUndoOf } from '../storage/undone-edits';

/**
 * VS Code previews an edit if any part of it needs confirmation, and starts every such part unticked, which would
 * cost a click a file. So the text edits lose the mark, and a file operation that does nothing carries it.
 */
export function withPreview(
  edit: vscode.WorkspaceEdit,
  label = 'Rename',
  leastFiles = 2,
): vscode.WorkspaceEdit {
  const entries = edit.entries();
  if (entries.length < leastFiles) return edit;
  saveUndoOf(edit);
  const previewed = new vscode.WorkspaceEdit();
  previewed.createFile(entries[0][0], { ignoreIfExists: true }, { label, needsConfirmation: true });
  for (const [uri, edits] of entries) previewed.set(uri, edits);
  return previewed;
}
