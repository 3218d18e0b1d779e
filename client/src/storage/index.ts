import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { messageOf } from '../../../server/src/base/errors';
import { registerCommands, setContext, showError } from '../commands';
import { uriOf } from '../conversion/tabs';
import { resumeAutoSave } from './auto-save';
import { StorageGuard } from './guard';
import { saveUndoneEdits } from './undone-edits';
import { watchUnguarded } from './unguarded';

const OUR_LANGUAGES = ['textgrid', 'melody', 'prosody'];
/** By now, an edit for which a document was opened out of sight has been made. */
const UNSEEN_MS = 2000;

export function isOurs({ languageId }: vscode.TextDocument): boolean {
  return OUR_LANGUAGES.includes(languageId);
}

/** Sees to it that opening, editing and saving a file changes only what was typed. */
export function registerStorage(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const guards = new Map<vscode.TextDocument, StorageGuard>();
  const status = vscode.window.createStatusBarItem('intona.encoding', vscode.StatusBarAlignment.Right, 100);
  status.name = 'TextGrid Encoding';
  status.command = 'intona.saveAsUtf8';
  status.text = '$(warning) Legacy encoding';
  status.tooltip =
    'Praat reads this file differently from one system to another. Intona keeps its encoding when you save. ' +
    'If its labels look wrong, set "encoding" in intona.json. If they look right, click to save it as UTF-8.';

  const showEncoding = (): void => {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId === 'textgrid' && guards.get(document)?.isLegacy) status.show();
    else status.hide();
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

  const followTabs = (): void => {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const shown = new Set(tabs.map((tab) => uriOf(tab)?.toString()));
    for (const document of guards.keys()) {
      if (shown.has(document.uri.toString())) tell(document, (guard) => guard.onShown());
    }
  };

  const watch = (document: vscode.TextDocument): void => {
    if (document.uri.scheme !== 'file' || !isOurs(document)) return;
    guards.set(document, new StorageGuard(document));
    setTimeout(() => tell(document, (guard) => guard.onShown()), UNSEEN_MS);
    followTabs();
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
    vscode.window.tabGroups.onDidChangeTabs(followTabs),
    vscode.window.onDidChangeActiveTextEditor(showEncoding),
    ...resumeAutoSave(client, isOurs),
    ...saveUndoneEdits(),
    ...watchUnguarded(),
  );
  registerCommands(context, {
    async saveAsUtf8() {
      const document = vscode.window.activeTextEditor?.document;
      if (!document || (document.isDirty && !(await document.save()))) return;
      tell(document, (guard) => guard.convertToUtf8());
    },
    // The save key runs this until the guards stand: VS Code starts an extension before it runs its command.
    saveOnceStarted: () => vscode.commands.executeCommand('workbench.action.files.save'),
  });
  setContext('isGuarding', true);
}
