import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import type { Settings } from '../../server/src/protocol/overview';

export function createClient(context: vscode.ExtensionContext): LanguageClient {
  const module = context.asAbsolutePath('dist/server.js');
  const settings: Settings = { analyseAudio: vscode.workspace.isTrusted };
  return new LanguageClient(
    'intona',
    'Intona',
    { module, transport: TransportKind.ipc },
    { documentSelector: [{ language: 'textgrid' }, { language: 'melody' }], initializationOptions: settings },
  );
}
