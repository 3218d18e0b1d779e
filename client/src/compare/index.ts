import type * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

export function registerCompare(context: vscode.ExtensionContext, client: LanguageClient): void {
  void [context, client];
}
