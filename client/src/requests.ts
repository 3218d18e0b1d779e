import type { CancellationToken } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { ParamsOf, Requests, ResultOf } from '../../server/src/protocol/requests';

export function request<Method extends keyof Requests>(
  client: BaseLanguageClient,
  method: Method,
  params: ParamsOf<Method>,
  token?: CancellationToken,
): Promise<ResultOf<Method>> {
  // An undefined token would be sent as a second parameter.
  return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
}
