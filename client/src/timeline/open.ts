import * as vscode from 'vscode';
import { documentFor } from '../conversion/binary-files';

export const VIEW_TYPE = 'intona.timeline';

/** VS Code has no text document of a binary grid, so its timeline is that of its long form. */
export async function openTimeline(uri: string, options?: vscode.TextDocumentShowOptions): Promise<void> {
  const document = documentFor(vscode.Uri.parse(uri));
  await vscode.commands.executeCommand('vscode.openWith', document, VIEW_TYPE, options);
}
