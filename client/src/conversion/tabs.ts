import * as vscode from 'vscode';
import { BINARY_SCHEME } from '../../../server/src/protocol/conversion';

/** The grid that a command was run on, from a menu or else in the active tab. */
export function gridFor(given: unknown): vscode.Uri {
  const shown = uriOf(vscode.window.tabGroups.activeTabGroup.activeTab);
  const uri = [given, shown, vscode.window.activeTextEditor?.document.uri].find(
    (each) => each instanceof vscode.Uri,
  );
  if (!uri) throw new Error('Open a TextGrid first.');
  return fileOf(uri);
}

/** The file that a document shows. */
export function fileOf(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === BINARY_SCHEME ? uri.with({ scheme: 'file' }) : uri;
}

/** The document in a tab of text or of a timeline. */
export function uriOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return (tab?.input as { uri?: vscode.Uri } | undefined)?.uri;
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => uriOf(tab)?.toString() === uri.toString());
}
