import * as vscode from 'vscode';
import { countOf } from '../../../server/src/base/units';
import { showError } from '../commands';
import { withPreview } from '../editing/rename';

/** Previews an edit, and gives the documents that it then changed. */
export async function applyAfterPreview(edit: vscode.WorkspaceEdit): Promise<vscode.TextDocument[]> {
  const targets = new Set(edit.entries().map(([uri]) => uri.toString()));
  if (targets.size === 0) return [];
  const changed = new Set<vscode.TextDocument>();
  const listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && targets.has(document.uri.toString())) changed.add(document);
  });
  try {
    return (await vscode.workspace.applyEdit(withPreview(edit, 'Replace', 1), { isRefactoring: true }))
      ? [...changed]
      : [];
  } finally {
    listener.dispose();
  }
}

/** VS Code saves and closes the files that an edit opened, and undoes it only from one of them. So one stays open. */
export async function offerUndo(changed: readonly vscode.TextDocument[]): Promise<void> {
  const kept = changed.find((each) => each === vscode.window.activeTextEditor?.document) ?? changed[0];
  const [uri, text] = [kept.uri, kept.getText()];
  const show = async (): Promise<vscode.TextDocument> =>
    (await vscode.window.showTextDocument(uri, { preview: false })).document;
  // This can lose a race with the closing preview. Undo shows the file again, so it is offered all the same.
  await show().catch(() => undefined);
  const undo = async (): Promise<void> => {
    if ((await show()).getText() !== text)
      throw new Error('This file has changed since. Undo in it, step by step.');
    await vscode.commands.executeCommand('undo');
  };
  void vscode.window
    .showInformationMessage(`Replaced labels in ${countOf(changed.length, 'file')}.`, 'Undo')
    .then((choice) => choice && undo().catch(showError));
}
