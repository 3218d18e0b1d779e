import type { Habit } from './finding';
import type { EditReport } from './overview';
import type { Place } from './place';

/** A row of a review queue. `id` stays the same for as long as the label does. */
export interface ItemRef {
  uri: string;
  id: string;
}

/** The row of a recurring fault is the same row in whichever file it points. */
export function keyOfItem({ uri, id }: ItemRef): string {
  return id.startsWith(HABIT_ID) ? id : `${uri} ${id}`;
}

/** Starts the id of such a row, before the fault's name. */
export const HABIT_ID = 'habit: ';

export type Queued<Item> = Item & { isSkipped: boolean };

export interface ReviewItem extends Place, ItemRef {
  /** Set where the item stands for all the places of a recurring fault. The rest describes the strongest. */
  habit?: Habit;
  /** The file's path in the corpus. */
  name: string;
  /** The prosody text that holds the label, where the grid is a vendor's phone file. */
  textUri?: string;
  /** Where the label stands, counted from 0. */
  line: number;
  character: number;
  rule: string;
  /** The tier's name, for a rule that judges several. */
  subject?: string;
  message: string;
  suspicion: number;
  given: string;
  suggested: string;
  /** Absent where the flag has no fix to accept. */
  fixTitle?: string;
}

export interface ReviewRequests {
  /** The corpus's flags, strongest first, with one item for each recurring fault; or else the places of `habit`. */
  'intona/review/list': {
    params: { limit?: number; habit?: string };
    result: { items: Queued<ReviewItem>[]; total: number };
  };
  /** Applies the fix: in the editor where the file is open (unsaved), on disk where it is not. */
  'intona/review/accept': { params: ItemRef; result: null };
  /** Records in the corpus's review file that the label is right. */
  'intona/review/keep': { params: ItemRef; result: null };
  /** Accepts or keeps some places of a recurring fault, as one decision. Honours cancellation. */
  'intona/review/decideAll': {
    params: { habit: string; flags: ItemRef[]; accepts: boolean };
    result: EditReport;
  };
  /** Moves an item to the end of the list. */
  'intona/review/skip': { params: ItemRef; result: null };
  /** Takes back the last decision or skip, and gives its item. */
  'intona/review/undo': { params: null; result: ItemRef };
}
