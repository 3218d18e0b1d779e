import * as vscode from 'vscode';
import type { Habit } from '../../../server/src/protocol/finding';
import type { Hit } from '../../../server/src/protocol/place';
import type { ItemRef, Queued } from '../../../server/src/protocol/review';
import { isOurs } from '../storage';

export interface QueueItem extends Hit, Queued<ItemRef> {
  /** True for a flag that can only be kept, or corrected by hand. */
  readonly lacksFix?: boolean;
  /** Set where the row stands for all the places of a recurring fault. */
  readonly habit?: Habit;
}

/** Accept or keep, for a flag; take A or take B, for a disagreement; adopt, for a draft. */
export type Choice = 'first' | 'second';

/** What the review queue works through. The server keeps its history. A call that fails throws a message for the user. */
export interface QueueSource<Item extends QueueItem = QueueItem> {
  /** Chooses the buttons and keys that package.json gives the view. */
  readonly kind: 'flags' | 'disagreements' | 'drafts';
  /** The open items in the order to review them; `total` also counts those that were left off. */
  load(): Promise<{ items: readonly Item[]; total: number }>;
  /** Shown in place of the list while it is empty. */
  whenEmpty(): string;
  /** False if the person thought better of it. */
  decide(item: Item, choice: Choice): Promise<boolean>;
  skip(item: Item): Promise<unknown>;
  /** Takes back the last decision or skip, and gives the item that it was on. */
  undo(): Promise<ItemRef>;
}

/** Saves what an edit changes in files that had no unsaved changes before it: a review leaves no trail of unsaved tabs. */
export async function keepingSaved<Result>(edit: () => Promise<Result>): Promise<Result> {
  const unsaved = new Set(vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty));
  const changed = new Set<vscode.TextDocument>();
  const listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && isOurs(document) && !unsaved.has(document)) changed.add(document);
  });
  try {
    return await edit();
  } finally {
    listener.dispose();
    await Promise.all([...changed].filter(({ isDirty }) => isDirty).map((document) => document.save()));
  }
}
