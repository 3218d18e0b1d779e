import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import type { EditReport } from '../../../server/src/protocol/overview';
import { withServerProgress } from '../progress';
import { request } from '../requests';

export async function fixAllInCorpus(client: BaseLanguageClient): Promise<void> {
  const choice = await vscode.window.showQuickPick(
    [
      { label: 'Safe fixes', detail: 'No time, label or tier changes its meaning.', unsafe: false },
      {
        label: 'Safe and unsafe fixes',
        detail: 'These may move boundaries and change labels.',
        unsafe: true,
      },
    ],
    {
      title: 'Fix All in Corpus',
      placeHolder: 'Closed files are changed on disk, and cannot be undone here',
    },
  );
  if (!choice) return;
  await editWithProgress(client, 'Fixing the corpus', (token) =>
    request(client, 'intona/fixAll', { unsafe: choice.unsafe }, token),
  );
}

/** Runs an edit of many files under a notification with a Cancel button, and says what came of it. */
export async function editWithProgress(
  client: BaseLanguageClient,
  title: string,
  edit: (token: vscode.CancellationToken, workDoneToken: string) => Promise<EditReport>,
): Promise<void> {
  const report = await withServerProgress(client, title, edit);
  const changed = `${title}: ${countOf(report.changedFiles, 'file')} changed.`;
  if (report.failures.length === 0) return void vscode.window.showInformationMessage(changed);
  client.outputChannel.appendLine(`${title} left these files alone:\n${report.failures.join('\n')}`);
  const message = `${changed} ${report.failures.length} could not be, such as ${inert(report.failures[0])}`;
  void vscode.window
    .showWarningMessage(message, 'Show All')
    .then((choice) => choice && client.outputChannel.show());
}
