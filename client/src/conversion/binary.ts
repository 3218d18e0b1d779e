import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import { BINARY_SIGNATURE } from '../../../server/src/protocol/conversion';
import { showError } from '../commands';
import { request } from '../requests';
import { BINARY_SCHEME, tabsOf } from './tabs';

const GRID_NAME = /\.(textgrid|interval)$/i;

/** VS Code cannot show a binary grid, so its tab gives way to the long form, read-only, with an offer to convert. */
export function openBinaryGridsReadably(client: BaseLanguageClient): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const offered = new Set<string>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    async provideTextDocumentContent(uri) {
      const file = uri.with({ scheme: 'file' });
      const { text, fault } = await request(client, 'intona/readableText', { uri: file.toString() });
      if (fault) showError(`${basename(file.fsPath)} is shown only in part. ${fault}.`);
      return text;
    },
  };

  const replaceTab = async (tab: vscode.Tab, file: vscode.Uri): Promise<void> => {
    if (!(await isBinaryGrid(file)) || tab.isDirty) return;
    const document = await vscode.workspace.openTextDocument(file.with({ scheme: BINARY_SCHEME }));
    if (!tab.isActive) return void seen.delete(tab);
    const { isPreview: preview, group } = tab;
    await vscode.window.showTextDocument(document, {
      viewColumn: group.viewColumn,
      preview,
      preserveFocus: true,
    });
    await vscode.window.tabGroups.close(
      tabsOf(file).filter(({ isDirty }) => !isDirty),
      true,
    );
    if (offered.has(file.path)) return;
    offered.add(file.path);
    const message = `${inert(basename(file.fsPath))} is a binary grid, shown read-only. Convert it to edit it.`;
    if (await vscode.window.showInformationMessage(message, 'Convert to Text'))
      await vscode.commands.executeCommand('intona.convert', file, { to: 'long', target: file });
  };

  const seen = new WeakSet<vscode.Tab>();
  const look = (): void => {
    for (const { activeTab: tab } of vscode.window.tabGroups.all) {
      if (!(tab?.input instanceof vscode.TabInputText) || seen.has(tab)) continue;
      seen.add(tab);
      const { uri } = tab.input;
      if (uri.scheme === 'file' && GRID_NAME.test(uri.path)) replaceTab(tab, uri).catch(showError);
    }
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const follow = (file: vscode.Uri): void => changed.fire(file.with({ scheme: BINARY_SCHEME }));
  const registration = vscode.workspace.registerTextDocumentContentProvider(BINARY_SCHEME, provider);
  look();
  return [
    registration,
    vscode.window.tabGroups.onDidChangeTabs(look),
    watcher,
    watcher.onDidChange(follow),
    watcher.onDidCreate(follow),
  ];
}

/** False for a file that cannot be read, which VS Code itself reports. */
export async function isBinaryGrid({ scheme, fsPath }: vscode.Uri): Promise<boolean> {
  const file = scheme === 'file' && (await open(fsPath).catch(() => undefined));
  if (!file) return false;
  try {
    const { buffer } = await file.read(Buffer.alloc(BINARY_SIGNATURE.length));
    return buffer.toString('latin1') === BINARY_SIGNATURE;
  } finally {
    await file.close();
  }
}
