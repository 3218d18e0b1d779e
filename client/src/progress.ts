import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type BaseLanguageClient, WorkDoneProgress } from 'vscode-languageclient';

/** VS Code shows only three notifications in 800 ms. Those of quick requests would crowd out the one with the result. */
const QUIET_MS = 500;

/** Runs a request, and if it is long shows a notification with the server's progress and a Cancel button. */
export async function withServerProgress<Result>(
  client: BaseLanguageClient,
  title: string,
  send: (token: vscode.CancellationToken, workDoneToken: string) => Promise<Result>,
): Promise<Result> {
  const [cancellation, workDoneToken] = [new vscode.CancellationTokenSource(), randomUUID()];
  let shown: vscode.Progress<{ message: string }> | undefined;
  const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
    if (step.kind === 'report') shown?.report({ message: `${step.message} (${step.percentage}%)` });
  });
  const answer = send(cancellation.token, workDoneToken);
  const timer = setTimeout(() => {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      shown = progress;
      token.onCancellationRequested(() => cancellation.cancel());
      return Promise.allSettled([answer]);
    });
  }, QUIET_MS);
  try {
    return await answer;
  } catch (error) {
    throw cancellation.token.isCancellationRequested ? new vscode.CancellationError() : error;
  } finally {
    clearTimeout(timer);
    listener.dispose();
  }
}
