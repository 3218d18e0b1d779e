import * as vscode from 'vscode';

const SCHEME = 'intona-comparison';

/** Read-only documents made from a comparison. */
export class Pages implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const { input } of closed) {
          if (!(input instanceof vscode.TabInputTextDiff)) continue;
          for (const { scheme, path } of [input.original, input.modified])
            if (scheme === SCHEME) this.texts.delete(path);
        }
      }),
    );
  }

  /** Makes a page, or gives the one at this path a new text. */
  put(path: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path });
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    return uri;
  }

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.texts.get(path) ?? 'This comparison is gone: run it again.';
  }
}
