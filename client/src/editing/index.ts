import type * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { type CommandOptions, GRID_COMMANDS } from '../../../server/src/protocol/editing';
import { registerCommands } from '../commands';
import { runAtCursor } from './commands';
import { draftConfig } from './init';
import { newTextGrid } from './new-grid';
import { withPreview } from './rename';

export function registerEditing(context: vscode.ExtensionContext, client: LanguageClient): void {
  const atCursor = [...GRID_COMMANDS, 'goToTime' as const].map((command) => [
    command,
    (options?: CommandOptions) => runAtCursor(client, command, options),
  ]);
  registerCommands(context, {
    ...Object.fromEntries(atCursor),
    init: () => draftConfig(client),
    newTextGrid: (clicked: unknown, selected: unknown) => newTextGrid(client, clicked, selected),
  });

  client.middleware.provideRenameEdits = async (document, position, newName, token, next) => {
    const edit = await next(document, position, newName, token);
    return edit && withPreview(edit);
  };
}
