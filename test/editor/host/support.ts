import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';

export { until } from '../support/wait';

/** A file of the open folder, which is a copy of the example corpus. */
export const fileUri = (path: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);

/** Shows a file of the open folder, writing it first if `content` is given. */
export async function show(path: string, content?: string | Uint8Array) {
  if (content !== undefined) writeFileSync(fileUri(path).fsPath, content);
  return vscode.window.showTextDocument(fileUri(path));
}

/** The range of the first occurrence of `text`. */
export function rangeOf(document: vscode.TextDocument, text: string) {
  const offset = document.getText().indexOf(text);
  if (offset < 0) throw new Error(`${document.fileName} does not hold ${text}`);
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + text.length));
}

export function diagnosticsOf(uri: vscode.Uri, rule: string) {
  return vscode.languages.getDiagnostics(uri).filter(({ code }) => (code?.value ?? code) === rule);
}

/** Closes every editor and drops its unsaved changes. */
export async function closeAll() {
  while (vscode.window.tabGroups.all.some((group) => group.tabs.length > 0)) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
}
