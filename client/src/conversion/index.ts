import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { registerCommands } from '../commands';
import { editBinaryGrids } from './binary';
import { convertGrid } from './convert';

export function registerConversion(context: vscode.ExtensionContext, client: LanguageClient): void {
  registerCommands(context, { convert: convertGrid.bind(undefined, client) });
  context.subscriptions.push(...editBinaryGrids(client));
}
