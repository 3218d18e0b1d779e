import type { EditReport } from './overview';
import type { Hit } from './place';
import type { ItemRef, Queued } from './review';

/** A kind of label that the corpus can teach. */
export interface DraftKind {
  /** The judge's name. */
  kind: string;
  /** For a judge of several tiers. */
  tier?: string;
  title: string;
  /** How many files lack such labels. */
  unlabelled: number;
}

export interface DraftRequests {
  'intona/draft/kinds': { params: object; result: DraftKind[] };
  /**
   * Trains on the labelled files and adds draft tiers to `uris` or, without them, to every file that lacks such
   * labels. Honours cancellation.
   */
  'intona/draft': {
    params: Pick<DraftKind, 'kind' | 'tier'> & { uris?: string[] };
    result: EditReport;
  };
  /** The files with drafts, the least certain first, each at its least certain label. */
  'intona/draft/list': { params: null; result: Queued<Hit & ItemRef>[] };
  /** Adopts the drafts of `uris`, or of every file, as one step that `undo` takes back. */
  'intona/draft/adopt': { params: { uris?: string[] }; result: EditReport };
  'intona/draft/skip': { params: ItemRef; result: null };
  'intona/draft/undo': { params: null; result: ItemRef };
}
