import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { Place } from '../../server/src/protocol/place';
import { registerCommands } from './commands';
import { documentFor } from './conversion/binary-files';
import { request } from './requests';

/** A row of the review queue knows where its label stands. */
type Target = Place & { textUri?: string; line?: number; character?: number };

export function registerReveal(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  registerCommands(context, {
    async reveal(target: Target, options?: { preserveFocus: boolean }) {
      const { uri, start, end, tier, textUri, line, character } = target;
      const label =
        line === undefined
          ? await request(client, 'intona/locate', { uri, start, end, tier })
          : { line, character: character ?? 0 };
      // Just inside the opening quote, so that typing changes the label.
      const cursor = label ? new vscode.Position(label.line, label.character + 1) : new vscode.Position(0, 0);
      await showAt(vscode.Uri.parse(textUri ?? uri), cursor, options?.preserveFocus);
    },
  });
}

/** Shows a file where text is being read, so that it never covers a chart or a timeline that is beside it. */
export async function showAt(
  file: vscode.Uri,
  cursor: vscode.Position,
  preserveFocus = false,
): Promise<void> {
  const uri = documentFor(file);
  const editors = vscode.window.visibleTextEditors.filter((editor) => editor.viewColumn !== undefined);
  const editor = editors.find(({ document }) => document.uri.toString() === uri.toString()) ?? editors.at(0);
  const first = vscode.window.tabGroups.all.at(0)?.activeTab?.input;
  const isFirstTaken = first instanceof vscode.TabInputWebview || first instanceof vscode.TabInputCustom;
  const options: vscode.TextDocumentShowOptions = {
    selection: new vscode.Range(cursor, cursor),
    viewColumn: editor?.viewColumn ?? (isFirstTaken ? vscode.ViewColumn.Two : vscode.ViewColumn.One),
    preview: true,
    preserveFocus,
  };
  await vscode.commands.executeCommand('vscode.open', uri, options);
}
