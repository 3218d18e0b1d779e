import { createHash } from 'node:crypto';
import * as vscode from 'vscode';

const { Undo, Redo } = vscode.TextDocumentChangeReason;

/** The files of the last edit of many files, until that has been made and is being saved, with their texts before it. */
const awaited = new Map<string, string | undefined>();
/** For each file, the steps that lead to a text on either side of such an edit: Undo or Redo, and the text's hash. */
const savedTexts = new Map<string, Set<string>>();

/** VS Code saves an edit of many files, but not its Undo or Redo. Call this before the edit, and those are saved too. */
export function saveUndoOf(edit: vscode.WorkspaceEdit): void {
  awaited.clear();
  for (const [uri] of edit.entries()) awaited.set(uri.toString(), undefined);
  vscode.workspace.textDocuments.forEach(noteText);
}

export function saveUndoneEdits(): vscode.Disposable[] {
  return [
    vscode.workspace.onDidOpenTextDocument(noteText),
    vscode.workspace.onWillSaveTextDocument(({ document }) => {
      const uri = document.uri.toString();
      const before = awaited.get(uri);
      if (!before) return;
      awaited.delete(uri);
      savedTexts.set(uri, new Set([...(savedTexts.get(uri) ?? []), Undo + before, Redo + hashOf(document)]));
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
      if (reason && savedTexts.get(document.uri.toString())?.has(reason + hashOf(document)))
        void document.save();
    }),
  ];
}

function noteText(document: vscode.TextDocument): void {
  if (awaited.has(document.uri.toString())) awaited.set(document.uri.toString(), hashOf(document));
}

function hashOf(document: vscode.TextDocument): string {
  return createHash('sha256').update(document.getText()).digest('base64');
}
