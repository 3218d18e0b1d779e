import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { ChartOptions } from '../../../server/src/protocol/charts';
import { editWithProgress } from '../corpus/bulk-edits';
import { request } from '../requests';
import { keepingSaved } from '../review/source';

/** Asks for a tier's name, drafts the clusters for it, and opens the drafts for review. */
export async function draftClusters(
  client: BaseLanguageClient,
  options: ChartOptions,
  key: string,
): Promise<void> {
  const tier = await vscode.window.showInputBox({
    title: 'Draft a Tier of Clusters',
    prompt:
      'The name of the new tier. It is a model-labelled draft until you adopt it. Closed files are changed on disk.',
    value: 'clusters',
  });
  if (!tier?.trim()) return;
  await keepingSaved(() =>
    editWithProgress(client, 'Drafting clusters', (token, workDoneToken) =>
      request(client, 'intona/clusters/draft', { options, key, tier, workDoneToken }, token),
    ),
  );
  await vscode.commands.executeCommand('intona.reviewDrafts');
}

export async function undoClusterDraft(client: BaseLanguageClient): Promise<void> {
  await keepingSaved(() => request(client, 'intona/clusters/undo', null));
  void vscode.window.showInformationMessage('The draft of clusters was taken back.');
  await vscode.commands.executeCommand('intona.reviewDrafts');
}
