import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { request } from '../requests';

/** Opens the inferred settings unsaved: as the folder's intona.json or, if it has one, as a new document. */
export async function draftConfig(client: LanguageClient): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open the corpus's folder first.");
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return;
  const content = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Reading the corpus', cancellable: true },
    (_, token) =>
      request(client, 'intona/inferConfig', { uri: client.code2ProtocolConverter.asUri(folder.uri) }, token),
  );

  const uri = vscode.Uri.joinPath(folder.uri, 'intona.json');
  const exists = await vscode.workspace.fs.stat(uri).then(Boolean, () => false);
  const document = await (exists
    ? vscode.workspace.openTextDocument({ language: 'json' })
    : vscode.workspace.openTextDocument(uri.with({ scheme: 'untitled' })));
  const editor = await vscode.window.showTextDocument(document);
  await editor.edit((builder) => builder.replace(new vscode.Range(0, 0, document.lineCount, 0), content));
}
