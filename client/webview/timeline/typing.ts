import type { GridChange } from '../../../server/src/protocol/grid-change';
import type { Selection } from '../shared/calls';
import { successorOf } from './successor';
import type { Item, Tier } from './tier';
import type { Timeline } from './timeline';

/**
 * One label, from the first key to the last. Each key goes into the document at once, so that saving, closing and
 * reloading treat it as any other unsaved change; together the keys are one undo step.
 */
export class Typing {
  /** The label has been changed by something else, and what is typed must build on that. */
  onRebase: (from: string, to: string) => void = () => {};
  onLost = (): void => {};
  /** What the label is to be. */
  wanted: string;
  private readonly id = crypto.randomUUID();
  /** The selection, in the tiers that it was last seen in. */
  private selection: Selection;
  private tiers: readonly Tier[];
  /** The label in the document, as last seen and as last asked for. */
  private seen: string;
  private sent?: string;
  private isWaiting = false;
  private hasItem = false;
  private isLost = false;

  constructor(
    private readonly timeline: Timeline,
    private original: string,
  ) {
    ({ selection: this.selection, tiers: this.tiers } = timeline);
    this.wanted = this.seen = original;
  }

  /** Keys that come while an edit is on its way share the next one. */
  write(label: string): void {
    this.wanted = label;
    if (this.isWaiting) return;
    this.isWaiting = true;
    void this.timeline.edit(() => this.plan(), { typing: this.id });
  }

  /** Undoing leaves no trace. Where another edit has come between, the old label is written instead. */
  drop(): void {
    const { timeline, original } = this;
    void timeline.inTurn(async () => {
      this.wanted = this.sent = original;
      await timeline.host.call('undoTyping', { typing: this.id });
    });
    this.write(original);
  }

  /** The grid may have changed. */
  follow(): void {
    if (this.hasItem || !this.timeline.isEditable) this.locate();
  }

  private plan(): GridChange[] {
    this.isWaiting = false;
    // Only now have the earlier edits come back, which may have made the item.
    this.hasItem = true;
    const item = this.locate();
    if (!item || this.selection.tier === undefined || this.wanted === this.seen) return [];
    this.sent = this.wanted;
    return [{ kind: 'setLabel', tier: this.selection.tier, item: item.index, label: this.wanted }];
  }

  private locate(): Item | undefined {
    if (this.isLost) return undefined;
    const { tiers, isEditable } = this.timeline;
    const selection = isEditable ? successorOf(this.selection, this.tiers, tiers) : undefined;
    const item = selection && tiers[selection.tier ?? -1]?.itemAt(selection);
    if (!item) {
      this.isLost = true;
      this.onLost();
      this.timeline.say(`The place for "${this.wanted}" has gone from the text.`);
      return undefined;
    }
    [this.selection, this.tiers] = [{ start: item.start, end: item.end, tier: selection.tier }, tiers];
    // A text area knows only line feeds.
    const label = item.label.replace(/\r\n?/g, '\n');
    if (label !== this.seen && label !== this.sent) {
      this.wanted = carriedOver(this.seen, this.wanted, label);
      this.original = label;
      this.onRebase(this.seen, label);
    }
    this.seen = label;
    return item;
  }
}

/** What was added to a label goes after the label as it is now. */
export function carriedOver(earlier: string, typed: string, current: string): string {
  return typed.startsWith(earlier) ? current + typed.slice(earlier.length) : typed;
}
