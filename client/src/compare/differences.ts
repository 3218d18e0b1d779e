import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import { request } from '../requests';
import { showResults } from '../results';
import type { Pages } from './pages';

/** Lists how a grid differs from `older`, or from git's last version, and shows both side by side. */
export async function showDifferences(
  client: BaseLanguageClient,
  pages: Pages,
  uri: vscode.Uri,
  older?: vscode.Uri,
): Promise<void> {
  const params = { uri: uri.toString(), older: older?.toString() };
  const { summary, differences, notes, beforeListing, afterListing } = await request(
    client,
    'intona/compare',
    params,
  );
  const title = `${older ? vscode.workspace.asRelativePath(older) : 'Last commit'} ↔ ${vscode.workspace.asRelativePath(uri)}`;
  if (differences.length === 0)
    return void vscode.window.showInformationMessage(
      inert([`${title}: no differences.`, ...notes].join(' ')),
    );

  const hits = differences.map(({ start, end, tier, tierIndex, message }) => ({
    ...{ uri: params.uri, start, end, tier: tierIndex },
    ...{ label: message, detail: tier ?? 'grid' },
  }));
  await showResults([`${title}: ${summary}.`, ...notes].join('\n'), hits);
  const before = pages.put(`${uri.path}/${older?.path ?? 'HEAD'}/before.txt`, beforeListing);
  const after = pages.put(`${uri.path}/${older?.path ?? 'HEAD'}/after.txt`, afterListing);
  await vscode.commands.executeCommand('vscode.diff', before, after, title, { preview: false });
}

export async function pickGrid(
  title: string,
  near?: vscode.Uri,
  isFolder = false,
): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title,
    openLabel: 'Compare',
    defaultUri: near?.scheme === 'file' ? vscode.Uri.joinPath(near, '..') : undefined,
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
  });
  return picked?.[0];
}
