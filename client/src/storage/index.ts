import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { messageOf } from '../../../server/src/base/errors';
import { showError } from '../commands';
import { request } from '../requests';
import { editorName } from './fragile';
import { StorageGuard } from './guard';
import { watchUnguarded } from './unguarded';

const GUARDED_LANGUAGES = ['textgrid', 'melody'];

/** Sees to it that opening, editing and saving a file changes only what was typed. */
export function registerStorage(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const guards = new Map<vscode.TextDocument, StorageGuard>();
  const status = vscode.window.createStatusBarItem('intona.encoding', vscode.StatusBarAlignment.Right, 100);
  status.name = 'TextGrid Encoding';
  status.command = 'intona.saveAsUtf8';

  const askEncoding = (uri: vscode.Uri): Promise<string | undefined> =>
    request(client, 'intona/storage', { uri: uri.toString() }).then(
      ({ encoding }) => editorName(encoding),
      () => undefined,
    );

  const showEncoding = (): void => {
    const document = vscode.window.activeTextEditor?.document;
    const guard = document && guards.get(document);
    if (!guard?.isLegacy) return status.hide();
    status.text = '$(warning) Legacy encoding';
    status.tooltip =
      'Praat reads this file differently from one system to another. Intona keeps its encoding when you save. ' +
      'If its labels look wrong, set "encoding" in intona.json. If they look right, click to save it as UTF-8.';
    status.show();
  };

  const tell = (document: vscode.TextDocument, action: (guard: StorageGuard) => Promise<void>): void => {
    const guard = guards.get(document);
    if (!guard) return;
    action(guard).then(showEncoding, (error: unknown) =>
      showError(
        `Intona could not keep the encoding and line ends of ${basename(document.fileName)}: ${messageOf(error)}`,
      ),
    );
  };

  const watch = (document: vscode.TextDocument): void => {
    if (document.uri.scheme !== 'file' || !GUARDED_LANGUAGES.includes(document.languageId)) return;
    guards.set(document, new StorageGuard(document, askEncoding));
    tell(document, (guard) => guard.onRead());
  };

  const configFiles = vscode.workspace.createFileSystemWatcher('**/intona.json');
  const reconsider = (): void => {
    for (const document of guards.keys()) tell(document, (guard) => guard.reopenIfMisread());
  };

  vscode.workspace.textDocuments.forEach(watch);
  context.subscriptions.push(
    status,
    configFiles,
    configFiles.onDidCreate(reconsider),
    configFiles.onDidChange(reconsider),
    vscode.workspace.onDidOpenTextDocument(watch),
    vscode.workspace.onDidCloseTextDocument((document) => guards.delete(document)),
    vscode.workspace.onDidChangeTextDocument((event) =>
      tell(event.document, (guard) => guard.onChange(event)),
    ),
    vscode.workspace.onWillSaveTextDocument(({ document }) => guards.get(document)?.onWillSave()),
    vscode.workspace.onDidSaveTextDocument((document) => tell(document, (guard) => guard.onSaved())),
    vscode.window.onDidChangeActiveTextEditor(showEncoding),
    vscode.commands.registerCommand('intona.saveAsUtf8', async () => {
      const document = vscode.window.activeTextEditor?.document;
      if (!document || (document.isDirty && !(await document.save()))) return;
      tell(document, (guard) => guard.convertToUtf8());
    }),
    ...watchUnguarded(),
  );
}
