import * as vscode from 'vscode';

export function ruleOf({ code }: vscode.Diagnostic): string {
  return String(typeof code === 'object' ? code.value : code);
}

/** The server links to the Markdown source, as any editor can open that. Here it can be shown rendered. */
export function linkToRule(diagnostic: vscode.Diagnostic): void {
  const rule = ruleOf(diagnostic);
  const target = vscode.Uri.from({
    scheme: 'command',
    path: 'intona.showRule',
    query: JSON.stringify([rule]),
  });
  diagnostic.code = { value: rule, target };
}

/** Opens the bundled list of rules, at one of them. The Corpus view passes its row. */
export async function showRule(extensionUri: vscode.Uri, rule?: string | { rule?: string }): Promise<void> {
  const fragment = typeof rule === 'string' ? rule : (rule?.rule ?? '');
  const page = vscode.Uri.joinPath(extensionUri, 'docs', 'rules.md').with({ fragment });
  await vscode.commands.executeCommand('markdown.showPreviewToSide', page);
}
