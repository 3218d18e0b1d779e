import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { registerCommands } from '../commands';
import { request } from '../requests';
import { showRule } from './rules';

const EXAMPLE_FOLDER = 'intona-example';

export function registerHelp(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  registerCommands(context, {
    showRule: (rule?: string) => showRule(context.extensionUri, rule),
    createExample: () => createExample(client),
    openWalkthrough: () =>
      vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`),
  });
}

async function createExample(client: BaseLanguageClient): Promise<void> {
  const [parent] =
    (await vscode.window.showOpenDialog({
      title: `Where should the folder ${EXAMPLE_FOLDER} go?`,
      openLabel: 'Create Here',
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (!parent) return;
  const folder = vscode.Uri.joinPath(parent, EXAMPLE_FOLDER);
  await vscode.window.withProgress(
    { title: 'Writing the example corpus', location: vscode.ProgressLocation.Notification },
    () => request(client, 'intona/example', { uri: folder.toString() }),
  );
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand('vscode.openFolder', folder, { forceNewWindow });
}
