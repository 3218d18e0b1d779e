import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';

/**
 * Until the extension has started, nothing guards a save, so package.json turns Auto Save off for our languages.
 * From then on, this saves when the person's general setting would have.
 */
export function resumeAutoSave(
  client: BaseLanguageClient,
  isOurs: (document: vscode.TextDocument) => boolean,
): vscode.Disposable[] {
  const timers = new WeakMap<vscode.TextDocument, NodeJS.Timeout>();
  const saving = new Set<vscode.TextDocument>();

  const save = async (document: vscode.TextDocument): Promise<void> => {
    if (!document.isDirty || document.isClosed) return;
    saving.add(document);
    await document.save().then(undefined, () => undefined);
    saving.delete(document);
  };
  const saveAfterDelay = (document: vscode.TextDocument): void => {
    if (!isOurs(document) || modeOf(document) !== 'afterDelay') return;
    const delayMs = vscode.workspace.getConfiguration('files', document).get('autoSaveDelay', 1000);
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => void save(document), delayMs),
    );
  };
  const saveAllIn = (...modes: string[]): void => {
    for (const document of vscode.workspace.textDocuments) {
      if (document.isDirty && isOurs(document) && modes.includes(modeOf(document))) void save(document);
    }
  };

  // To VS Code these saves are explicit, and would run the fixes of "editor.codeActionsOnSave" as one types.
  client.middleware.provideCodeActions = (document, range, context, token, next) =>
    saving.has(document) && context.only?.value.startsWith('source')
      ? []
      : next(document, range, context, token);

  vscode.workspace.textDocuments.forEach(saveAfterDelay);
  return [
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) saveAfterDelay(document);
    }),
    vscode.window.onDidChangeActiveTextEditor(() => saveAllIn('onFocusChange')),
    vscode.window.onDidChangeWindowState(({ focused }) => {
      if (!focused) saveAllIn('onFocusChange', 'onWindowChange');
    }),
  ];
}

/** A setting that the person made for the language replaces our default, and VS Code then acts on it. */
function modeOf(document: vscode.TextDocument): string {
  const own = vscode.workspace.getConfiguration('files', document).inspect('autoSave');
  const isSet = own?.globalLanguageValue ?? own?.workspaceLanguageValue ?? own?.workspaceFolderLanguageValue;
  if (isSet || document.isUntitled) return 'off';
  return vscode.workspace.getConfiguration('files', document.uri).get('autoSave', 'off');
}
