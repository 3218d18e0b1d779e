import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { request } from '../requests';

/** By folder: where the extension lay when it set up that folder's drivers. */
const STATE_KEY = 'gitDrivers';
type SetUps = Record<string, string>;

export async function setUpGit(context: vscode.ExtensionContext, client: BaseLanguageClient): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open the corpus's folder first.");
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return;
  await pointHere(context, client, folder.uri.toString(), false);
  void vscode.window.showInformationMessage('Git now compares and merges the grids of this clone by time.');
}

/** An update moves the extension to another folder, and git must find the drivers there. */
export function refreshDrivers(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  for (const [uri, location] of Object.entries(context.globalState.get<SetUps>(STATE_KEY, {}))) {
    // A clone that is out of reach now is tried again at the next start.
    if (location !== locationOf(context)) pointHere(context, client, uri, true).catch(() => undefined);
  }
}

async function pointHere(
  context: vscode.ExtensionContext,
  client: BaseLanguageClient,
  uri: string,
  refresh: boolean,
): Promise<void> {
  await request(client, 'intona/gitSetup', { uri, refresh });
  await context.globalState.update(STATE_KEY, {
    ...context.globalState.get<SetUps>(STATE_KEY),
    [uri]: locationOf(context),
  });
}

function locationOf({ extensionPath }: vscode.ExtensionContext): string {
  return `${process.execPath} ${extensionPath}`;
}
