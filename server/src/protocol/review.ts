import type { EditReport } from './overview';
import type { Place } from './place';

export interface ReviewItem extends Place {
  /** Stays the same for as long as the label does. */
  id: string;
  /** The file's path in the corpus. */
  name: string;
  /** The prosody text that holds the label, where the grid is a vendor's phone file. */
  textUri?: string;
  /** Where the label stands, counted from 0. */
  line: number;
  character: number;
  rule: string;
  message: string;
  suspicion: number;
  given: string;
  suggested: string;
  /** Absent where the flag has no fix to accept. */
  fixTitle?: string;
}

/** A request that cannot be done fails with a message for the user. */
export interface ReviewRequests {
  /** The corpus's flags, strongest first. */
  'intona/review/list': { params: { limit: number }; result: { items: ReviewItem[]; total: number } };
  /** Applies the fix: in the editor where the file is open (unsaved), on disk where it is not. */
  'intona/review/accept': { params: { uri: string; id: string }; result: null };
  /** Records in the corpus's review file that the label is right. */
  'intona/review/keep': { params: { uri: string; id: string }; result: null };
  /** Takes back the last accept or keep, and gives its item; null when there is none. */
  'intona/review/undo': { params: null; result: ReviewItem | null };
  /**
   * Trains on the labelled files and adds draft tiers to `uris` or, without them, to every file that lacks such
   * labels. Honours cancellation and `workDoneToken`.
   */
  'intona/draft': {
    params: { kind: 'break' | 'tone' | 'prominence'; uris?: string[]; workDoneToken?: string | number };
    result: EditReport;
  };
}
