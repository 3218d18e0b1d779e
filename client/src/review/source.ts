import type { Hit } from '../../../server/src/protocol/place';

export interface QueueItem extends Hit {
  /** With `uri`, the same for as long as the item is. */
  readonly id: string;
  /** The prosody text that holds the label, where `uri` is a vendor's phone file. */
  readonly textUri?: string;
}

/** Accept or keep, for a flag; take A or take B, for a disagreement. */
export type Choice = 'first' | 'second';

/** What the review queue works through. A call that fails throws a message for the user. */
export interface QueueSource<Item extends QueueItem = QueueItem> {
  /** Chooses the buttons and keys that package.json gives the view. */
  readonly kind: 'flags' | 'disagreements';
  /** The open items in the order to review them; `total` also counts those that were left off. */
  load(): Promise<{ items: readonly Item[]; total: number }>;
  /** Shown in place of the list while it is empty. */
  whenEmpty(): string;
  decide(item: Item, choice: Choice): Promise<void>;
  /** Takes back the last decision, which was on `item`. */
  undo(item: Item): Promise<void>;
}
