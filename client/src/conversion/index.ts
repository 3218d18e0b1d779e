import type * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

export function registerConversion(context: vscode.ExtensionContext, client: LanguageClient): void {
  void [context, client];
}
