import { posix } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { decodeText } from '../../../server/src/textgrid/encoding';
import { isFragile } from '../../../server/src/textgrid/resave';
import { BINARY_SCHEME } from '../../../server/src/protocol/conversion';

/** VS Code shows no extension a document above this size. */
const LARGEST_SHARED_BYTES = 50 * 2 ** 20;
const GRID_NAME = /\.(textgrid|interval)$/i;

/**
 * Looks after the grids that a StorageGuard cannot: those too large for extensions, and those on a virtual
 * file system. Where a save would alter one, it is made read-only.
 */
export function watchUnguarded(): vscode.Disposable[] {
  const seen = new WeakSet<vscode.Tab>();
  const look = (): void => {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    if (!(tab?.input instanceof vscode.TabInputText) || seen.has(tab)) return;
    seen.add(tab);
    // VS Code itself reports a file that cannot be read.
    if (GRID_NAME.test(tab.input.uri.path)) inspect(tab, tab.input.uri).catch(() => seen.delete(tab));
  };
  look();
  return [vscode.window.tabGroups.onDidChangeTabs(look), vscode.window.tabGroups.onDidChangeTabGroups(look)];
}

async function inspect(tab: vscode.Tab, uri: vscode.Uri): Promise<void> {
  const { fs } = vscode.workspace;
  if (!fs.isWritableFileSystem(uri.scheme) || uri.scheme === BINARY_SCHEME) return;
  const isTooLarge = (await fs.stat(uri)).size > LARGEST_SHARED_BYTES && !(await isShared(uri));
  if (uri.scheme === 'file' && !isTooLarge) return;
  const stored = decodeText(await fs.readFile(uri));
  const mustLock = isFragile(stored.text, stored);
  if (mustLock) {
    if (vscode.window.tabGroups.activeTabGroup.activeTab !== tab) throw new Error('The tab was left');
    await vscode.commands.executeCommand('workbench.action.files.setActiveEditorReadonlyInSession');
  }
  const name = inert(posix.basename(uri.path));
  const sentences = [
    isTooLarge &&
      `${name} is over 50 MB, so VS Code keeps it from extensions. Check it with "intona check" on the command line.`,
    mustLock && `${name} was made read-only, because saving it here would alter its encoding or line ends.`,
  ].filter(Boolean);
  if (sentences.length > 0) void vscode.window.showWarningMessage(sentences.join(' '));
}

/** The limit is on characters, so a larger file in UTF-16 may still be shared. */
function isShared(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.openTextDocument(uri).then(
    () => true,
    () => false,
  );
}
