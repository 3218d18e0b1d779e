import * as vscode from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import { BINARY_SCHEME } from '../../../server/src/protocol/conversion';
import { showError } from '../commands';
import { BinaryFiles, documentFor } from './binary-files';
import { fileOf, tabsOf } from './tabs';

/** To the server, the long form of a binary grid is that file, open in the editor. */
export const BINARY_URIS: LanguageClientOptions['uriConverters'] = {
  code2Protocol: (uri) => fileOf(uri).toString(),
  protocol2Code(value) {
    const uri = vscode.Uri.parse(value);
    const open = vscode.workspace.textDocuments.find(
      (document) => document.uri.scheme === BINARY_SCHEME && document.uri.path === uri.path,
    );
    return uri.scheme === 'file' && open ? open.uri : uri;
  },
};

/** VS Code cannot show a binary grid, so its tab gives way to the long form, as do the places that point into it. */
export function editBinaryGrids({ middleware }: BaseLanguageClient): vscode.Disposable[] {
  const { handleDiagnostics } = middleware;
  middleware.handleDiagnostics = (uri, diagnostics, next) => {
    const shown = diagnostics.length > 0 ? documentFor(uri) : uri;
    if (fileOf(uri).scheme === 'file')
      next(shown.with({ scheme: shown.scheme === 'file' ? BINARY_SCHEME : 'file' }), []);
    handleDiagnostics?.(shown, diagnostics, next);
  };
  middleware.provideReferences = async (document, position, options, token, next) => {
    const locations = await next(document, position, options, token);
    const documents = new Map(locations?.map(({ uri }) => [uri.path, uri]));
    for (const [path, uri] of documents) documents.set(path, documentFor(uri));
    return locations?.map(({ uri, range }) => new vscode.Location(documents.get(uri.path) ?? uri, range));
  };
  middleware.provideWorkspaceSymbols = async (query, token, next) => {
    const symbols = await next(query, token);
    for (const { location } of symbols ?? []) location.uri = documentFor(location.uri);
    return symbols;
  };

  const seen = new WeakSet<vscode.Tab>();
  const look = (): void => {
    for (const { activeTab: tab } of vscode.window.tabGroups.all) {
      const input = tab?.input;
      const isEditor = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
      if (!tab || !isEditor || seen.has(tab) || tab.isDirty) continue;
      seen.add(tab);
      const document = documentFor(input.uri);
      const viewType = input instanceof vscode.TabInputCustom ? input.viewType : 'default';
      const isOurs = viewType === 'default' || viewType.startsWith('intona.');
      if (isOurs && document !== input.uri) replaceTab(tab, document, viewType).catch(showError);
    }
  };
  const isCaseSensitive = process.platform === 'linux';
  const files = vscode.workspace.registerFileSystemProvider(BINARY_SCHEME, new BinaryFiles(), {
    isCaseSensitive,
  });
  look();
  return [files, vscode.window.tabGroups.onDidChangeTabs(look)];
}

async function replaceTab(
  { isPreview, group }: vscode.Tab,
  document: vscode.Uri,
  viewType: string,
): Promise<void> {
  const options = { viewColumn: group.viewColumn, preview: isPreview, preserveFocus: isPreview };
  await vscode.commands.executeCommand('vscode.openWith', document, viewType, options);
  const replaced = tabsOf(fileOf(document)).filter(({ isDirty }) => !isDirty);
  await vscode.window.tabGroups.close(replaced, true);
}
