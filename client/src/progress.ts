import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type BaseLanguageClient, WorkDoneProgress } from 'vscode-languageclient';

/** Runs a long request under a notification with the server's progress and a Cancel button. */
export async function withServerProgress<Result>(
  client: BaseLanguageClient,
  title: string,
  send: (token: vscode.CancellationToken, workDoneToken: string) => Promise<Result>,
): Promise<Result> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind === 'report') progress.report({ message: `${step.message} (${step.percentage}%)` });
    });
    try {
      return await send(token, workDoneToken);
    } catch (error) {
      throw token.isCancellationRequested ? new vscode.CancellationError() : error;
    } finally {
      listener.dispose();
    }
  });
}
