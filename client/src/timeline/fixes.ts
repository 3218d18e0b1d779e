import * as vscode from 'vscode';
import {
  type BaseLanguageClient,
  CodeAction,
  CodeActionKind,
  CodeActionRequest,
} from 'vscode-languageclient';
import type { Flag } from '../../../server/src/protocol/timeline';

/** The quick fixes that the text offers for one flag. */
export async function fixesOf(
  client: BaseLanguageClient,
  document: vscode.TextDocument,
  flag: Flag,
): Promise<CodeAction[]> {
  const start = { line: flag.line - 1, character: flag.column - 1 };
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: { uri: (await documentOf(flag, document)).uri.toString() },
    range: { start, end: start },
    context: { diagnostics: [], only: [CodeActionKind.QuickFix] },
  });
  return (actions ?? [])
    .filter(CodeAction.is)
    .filter(({ diagnostics }) =>
      diagnostics?.some(({ code, message }) => code === flag.rule && message === flag.message),
    );
}

/** The fix is asked for anew, so that its edit is for the text as it is now. */
export async function applyFix(
  client: BaseLanguageClient,
  document: vscode.TextDocument,
  flag: Flag,
  title: string,
): Promise<void> {
  const target = await documentOf(flag, document);
  const { version } = target;
  const fix = (await fixesOf(client, document, flag)).find((action) => action.title === title);
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(fix?.edit);
  if (!fix || version !== target.version)
    throw new Error('The text has changed, and that fix no longer applies.');
  if (edit) await vscode.workspace.applyEdit(edit);
  if (fix.command)
    await vscode.commands.executeCommand(fix.command.command, ...(fix.command.arguments ?? []));
}

async function documentOf({ uri }: Flag, grid: vscode.TextDocument): Promise<vscode.TextDocument> {
  return uri === undefined ? grid : vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
}
