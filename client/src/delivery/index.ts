import * as vscode from 'vscode';
import { type BaseLanguageClient, State } from 'vscode-languageclient';
import { registerCommands, showError } from '../commands';
import { editWithProgress } from '../corpus/bulk-edits';
import { request } from '../requests';

/** Vendors' deliveries: their prosody texts are `.txt` files, which only their content tells from others. */
export function registerDelivery(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  async function adopt(document: vscode.TextDocument): Promise<void> {
    const { languageId, uri } = document;
    if (languageId !== 'plaintext' || uri.scheme !== 'file' || !/\.txt$/i.test(uri.path)) return;
    if (
      !client.isRunning() ||
      !(await request(client, 'intona/delivery/isProsodyText', { uri: uri.toString() }))
    )
      return;
    if (!document.isClosed) await vscode.languages.setTextDocumentLanguage(document, 'prosody');
  }
  const follow = (document: vscode.TextDocument): void => void adopt(document).catch(showError);

  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(follow),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) vscode.workspace.textDocuments.forEach(follow);
    }),
  );
  registerCommands(context, {
    async convertDelivery() {
      const folders = await vscode.window.showOpenDialog({
        title: 'A Folder for the TextGrids',
        openLabel: 'Write Here',
        canSelectFiles: false,
        canSelectFolders: true,
      });
      if (!folders) return;
      await editWithProgress(client, 'Converting the delivery', (token, workDoneToken) =>
        request(
          client,
          'intona/delivery/convert',
          { folderUri: folders[0].toString(), workDoneToken },
          token,
        ),
      );
    },
  });
}
