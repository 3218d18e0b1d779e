import * as vscode from 'vscode';
import { messageOf } from '../../server/src/base/errors';
import { inert } from '../../server/src/base/notification';

/** Registers commands by their names after "intona.". Whatever one throws is shown as a plain message. */
export function registerCommands(
  context: vscode.ExtensionContext,
  commands: Record<string, (...args: never[]) => unknown>,
): void {
  for (const [name, run] of Object.entries(commands)) {
    const guarded = async (...args: never[]): Promise<unknown> => {
      try {
        return await run(...args);
      } catch (error) {
        return showError(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(`intona.${name}`, guarded));
  }
}

export function showError(error: unknown): void {
  if (!(error instanceof vscode.CancellationError))
    void vscode.window.showErrorMessage(inert(messageOf(error)));
}

/** Sets a key, named after "intona.", for the `when` clauses of package.json. */
export function setContext(key: string, value: boolean | string): void {
  void vscode.commands.executeCommand('setContext', `intona.${key}`, value);
}
