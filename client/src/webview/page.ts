import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { Channel, type Message } from '../../webview/shared/channel';
import { showError } from '../commands';

/** Loads one of the bundled pages into a webview, and gives the channel to it. `uri` tells the page its grid. */
export function openPage<View>(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  name: 'timeline' | 'chart' | 'player',
  uri = '',
): Channel<View> {
  // As text, an hour's tiers pass VS Code's processes and frames without being walked in each.
  // Once its view has closed, a message has nowhere to go.
  const channel = new Channel<View>(
    (message) => void webview.postMessage(JSON.stringify(message)).then(undefined, () => {}),
  );
  webview.onDidReceiveMessage((message: Message) => channel.receive(message).catch(showError));

  const folder = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (extension: string): vscode.Uri =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`));
  const nonce = randomUUID();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}">
<link rel="stylesheet" href="${asset('css')}">
<link rel="preload" as="script" nonce="${nonce}" href="${asset('js')}">
</head>
<body data-page="${name}" data-uri="${encodeURIComponent(uri)}"><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
  return channel;
}
