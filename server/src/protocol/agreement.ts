import type { Table } from '../base/table';
import type { NewItem } from './grid-change';
import type { Hit } from './place';
import type { ItemRef, Queued } from './review';

export const DEFAULT_TOLERANCE_SEC = 0.02;

export interface AgreementOptions {
  /** Seconds by which two boundaries or points may differ and still agree. */
  tolerance: number;
  /** The tiers to compare, each as `NAME` or `NAME_IN_A=NAME_IN_B`. Without it, all that both sides have. */
  tiers?: string[];
  /** An interval tier of A. Points are then compared per interval of it, and not by their times. */
  per?: string;
  /** Leaves out of the figures what both left empty. */
  skipEmpty?: boolean;
}

/** One place that can be settled by itself. Times are seconds, as A has them where it can. */
export interface Disagreement {
  /** `items`: the two sides have different numbers of intervals or points here, or cut them up differently. */
  kind: 'label' | 'time' | 'items';
  tier: string;
  start: number;
  end: number;
  message: string;
  a: NewItem[];
  b: NewItem[];
}

/** The figures of one tier, over all files. A share runs from 0 to 1, and is null where nothing was counted. */
export interface TierAgreement {
  tier: string;
  /** Its name in B. */
  tierB: string;
  /** Pairs of labels. An item that only one side has is paired with the empty label. */
  items: number;
  agreement: number | null;
  /** Null where both sides use one and the same label throughout. */
  kappa: number | null;
  /** A label's agreement is 2 × both / (a + b). The most used come first. */
  labels: { label: string; a: number; b: number; both: number; agreement: number }[];
  /** Inner boundaries, or points. `meanOffset` is the mean distance, in seconds, of those that agree. */
  boundaries: { a: number; b: number; both: number; agreement: number | null; meanOffset: number | null };
}

export type Side = 'a' | 'b';

export interface DisagreementHit extends Hit {
  id: string;
  /** The URI of B's grid. `uri` is A's. */
  uriB: string;
}

export interface AgreementRequests {
  /** Compares two grids or two folders, by URI, with unsaved changes. Honours cancellation. */
  'intona/agreement': {
    params: { a: string; b: string; options: AgreementOptions; limit: number };
    result: {
      tables: Table[];
      notes: string[];
      items: Queued<DisagreementHit>[];
      total: number;
      /** The choices for `per`; none unless points were compared. */
      unitTiers: string[];
    };
  };
  /** Gives the other grid one side's version: in the editor where it is open, on disk where it is not. */
  'intona/agreement/take': {
    params: { uri: string; uriB: string; id: string; side: Side; options: AgreementOptions };
    result: null;
  };
  /** Moves an item to the end of the list. */
  'intona/agreement/skip': { params: ItemRef; result: null };
  /** Takes back the last of those two, and gives its item. */
  'intona/agreement/undo': { params: null; result: ItemRef };
}
