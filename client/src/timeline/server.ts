import type { BaseLanguageClient } from 'vscode-languageclient';
import { TIMELINE_PREFIX, type TimelineRequests } from '../../../server/src/protocol/timeline';
import type { Params, Result } from '../../webview/shared/channel';

/** Sends one of the timeline's requests to the language server. */
export type Ask = <Name extends keyof TimelineRequests>(
  name: Name,
  params: Params<TimelineRequests[Name]>,
) => Promise<Result<TimelineRequests[Name]>>;

export function askerOf(client: BaseLanguageClient): Ask {
  return (name, params) => client.sendRequest(TIMELINE_PREFIX + name, params);
}
