import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { registerCommands } from '../commands';
import { request } from '../requests';
import { showRule } from './rules';

const EXAMPLE_FOLDER = 'intona-example';
const WALKTHROUGH_DELAY_MS = 500;

export function registerHelp(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  registerCommands(context, {
    showRule: (rule?: string) => showRule(context.extensionUri, rule),
    openManual: () =>
      vscode.commands.executeCommand(
        'markdown.showPreview',
        vscode.Uri.joinPath(context.extensionUri, 'dist', 'manual.md'),
      ),
    createExample: () => createExample(client),
    async openWalkthrough() {
      const open = (): Thenable<unknown> =>
        vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`);
      // VS Code reads extensions' walkthroughs only once one is asked for, and shows its own in the meantime.
      await open();
      await sleep(WALKTHROUGH_DELAY_MS);
      await open();
    },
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
