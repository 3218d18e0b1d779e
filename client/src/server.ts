import type * as vscode from 'vscode';
import { type InitializeParams, LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { setContext } from './commands';
import { BINARY_URIS } from './conversion/binary';
import { linkToRule } from './help/rules';
import { currentSettings } from './settings';

/** The only commands that a link in a hover may run. None of them changes a file. */
const HOVER_COMMANDS = [
  'intona.reveal',
  'intona.play',
  'intona.showF0',
  'intona.showChart',
  'intona.findSimilar',
  'intona.findPattern',
];

class IntonaClient extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    // The server then puts pictures and links to our commands in its hovers.
    params.capabilities.experimental = { intona: true };
  }
}

/** Features may add to the client's `middleware` while they register. */
export function createClient(context: vscode.ExtensionContext): LanguageClient {
  return new IntonaClient(
    'intona',
    'Intona',
    { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.stdio },
    {
      documentSelector: ['textgrid', 'elan', 'melody', 'prosody'].map((language) => ({ language })),
      initializationOptions: currentSettings,
      uriConverters: BINARY_URIS,
      markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS }, supportHtml: false },
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToRule);
          next(uri, diagnostics);
        },
        async provideHover(document, position, token, next) {
          const hover = await next(document, position, token);
          if (hover) setContext('hasHovered', true);
          return hover;
        },
      },
    },
  );
}
