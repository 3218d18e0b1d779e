import { UserError } from '../../base/errors';
import { type ItemRef, keyOfItem, type Queued } from '../../protocol/review';

export type Undo = () => Promise<void> | void;

/** One queue's decisions and skips, in the order in which they were made, from wherever they came. */
export class ReviewHistory {
  private readonly steps: { item: ItemRef; undo: Undo }[] = [];
  /** In the order of skipping. */
  private skipped: readonly string[] = [];

  record({ uri, id }: ItemRef, undo: Undo): void {
    this.steps.push({ item: { uri, id }, undo });
  }

  skip(item: ItemRef): void {
    const before = this.skipped;
    this.skipped = [...before.filter((key) => key !== keyOfItem(item)), keyOfItem(item)];
    this.record(item, () => void (this.skipped = before));
  }

  /** Takes back the last step, and gives its item. */
  async undo(): Promise<ItemRef> {
    const last = this.steps.pop();
    if (!last) throw new UserError('There is no decision to take back.');
    await last.undo();
    return last.item;
  }

  /** The items with the skipped ones last. */
  ordered<Item extends ItemRef>(items: readonly Item[]): Queued<Item>[] {
    const places = new Map(this.skipped.map((key, index) => [key, index]));
    const placeOf = (item: Item): number => places.get(keyOfItem(item)) ?? -1;
    return items
      .map((item) => ({ ...item, isSkipped: placeOf(item) >= 0 }))
      .sort((a, b) => placeOf(a) - placeOf(b));
  }
}

/** One step that takes back several, the last first. One that fails does not hold up the others. */
export function undoAll(undos: readonly Undo[]): Undo {
  return async () => {
    const errors: unknown[] = [];
    for (const undo of undos.toReversed()) {
      try {
        await undo();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  };
}
