import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { CORPUS_CHANGED, type Overview } from '../../../server/src/protocol/overview';
import { request } from '../requests';
import { oneAtATime } from '../views/one-at-a-time';

const overviews = new vscode.EventEmitter<Overview>();

/** Fires, a few times a second at most, when findings, flags or the background job have changed. */
export const onCorpusChanged = overviews.event;

/** A client has one handler for each notification, so every view listens to `onCorpusChanged`. */
export function followCorpus(client: BaseLanguageClient): vscode.Disposable {
  const refresh = oneAtATime(async () => overviews.fire(await request(client, 'intona/overview', null)));
  return client.onNotification(CORPUS_CHANGED, () => void refresh());
}
