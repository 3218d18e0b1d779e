import * as vscode from 'vscode';
import { isBinaryGrid } from '../conversion/binary';
import { BINARY_SCHEME } from '../conversion/tabs';

export const VIEW_TYPE = 'intona.timeline';

/** VS Code has no text document of a binary grid, so its timeline is that of its read-only long form. */
export async function openTimeline(uri: string, options?: vscode.TextDocumentShowOptions): Promise<void> {
  const file = vscode.Uri.parse(uri);
  const document = (await isBinaryGrid(file)) ? file.with({ scheme: BINARY_SCHEME }) : file;
  await vscode.commands.executeCommand('vscode.openWith', document, VIEW_TYPE, options);
}
