import type { CancellationToken } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { AgreementRequests } from '../../server/src/protocol/agreement';
import type { AlignRequests } from '../../server/src/protocol/align';
import type { ClusterRequests } from '../../server/src/protocol/charts';
import type { CompareRequests } from '../../server/src/protocol/compare';
import type { ConversionRequests } from '../../server/src/protocol/conversion';
import type { DeliveryRequests } from '../../server/src/protocol/delivery';
import type { DraftRequests } from '../../server/src/protocol/drafts';
import type { NewGridRequests } from '../../server/src/protocol/new-grid';
import type { OverviewRequests } from '../../server/src/protocol/overview';
import type { ReviewRequests } from '../../server/src/protocol/review';
import type { SearchRequests } from '../../server/src/protocol/search';
import type { WorkbenchRequests } from '../../server/src/protocol/workbench';

type Requests = DeliveryRequests &
  AgreementRequests &
  AlignRequests &
  ClusterRequests &
  CompareRequests &
  ConversionRequests &
  NewGridRequests &
  OverviewRequests &
  ReviewRequests &
  DraftRequests &
  SearchRequests &
  WorkbenchRequests;

export function request<Method extends keyof Requests>(
  client: BaseLanguageClient,
  method: Method,
  params: Requests[Method]['params'],
  token?: CancellationToken,
): Promise<Requests[Method]['result']> {
  // An undefined token would be sent as a second parameter.
  return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
}
