import type { AgreementRequests } from './agreement';
import type { AlignRequests } from './align';
import type { ChartRequests } from './charts';
import type { CompareRequests } from './compare';
import type { ConversionRequests } from './conversion';
import type { DeliveryRequests } from './delivery';
import type { DraftRequests } from './drafts';
import type { EditingRequests } from './editing';
import type { MelodyRequests } from './melody';
import type { NewGridRequests } from './new-grid';
import type { OverviewRequests } from './overview';
import type { ReviewRequests } from './review';
import type { ReportRequests, SearchRequests } from './search';
import type { WorkbenchRequests } from './workbench';

/** Our own requests by method, but for the timeline's. One that cannot be done fails with a message for the user. */
export type Requests = AgreementRequests &
  AlignRequests &
  ChartRequests &
  CompareRequests &
  ConversionRequests &
  DeliveryRequests &
  DraftRequests &
  EditingRequests &
  MelodyRequests &
  NewGridRequests &
  OverviewRequests &
  ReportRequests &
  ReviewRequests &
  SearchRequests &
  WorkbenchRequests;

/** Any request may name the token under which its progress is to be reported. */
export type ParamsOf<Method extends keyof Requests> =
  Requests[Method]['params'] | (Requests[Method]['params'] & { workDoneToken?: string | number });
export type ResultOf<Method extends keyof Requests> = Requests[Method]['result'];
