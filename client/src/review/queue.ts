import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { setContext, showError } from '../commands';
import { hitItem } from '../views/hit-item';
import { oneAtATime } from '../views/one-at-a-time';
import { describePlace, PlaceList } from '../views/place-list';
import type { Choice, QueueItem, QueueSource } from './source';

const KEYS: Record<QueueSource['kind'], string> = {
  flags: 'A accept · K keep · S skip · U undo · Space play',
  disagreements: 'A take A · B take B · S skip · U undo · Space play',
};

const keyOf = (item: QueueItem): string => `${item.uri} ${item.id}`;

/** The review view: one decision after another, each of which can be undone. */
export class ReviewQueue {
  private readonly list: PlaceList<QueueItem>;
  private readonly keyHelp = vscode.window.createStatusBarItem(
    'intona.review',
    vscode.StatusBarAlignment.Left,
  );
  private loaded: { items: readonly QueueItem[]; total: number } = { items: [], total: 0 };
  private history: { item: QueueItem; isSkip: boolean }[] = [];
  /** In the order of skipping. These go to the end of the list. */
  private readonly skipped = new Set<string>();
  /** Settled items that the source still lists, as it rescores in the background. */
  private settled = new Set<string>();
  private steps: Promise<unknown> = Promise.resolve();

  constructor(
    private source: QueueSource,
    context: vscode.ExtensionContext,
  ) {
    this.list = new PlaceList('intona.review', (item) => this.draw(item), context, keyOf);
    this.list.view.onDidChangeSelection(() => this.explain());
    this.list.view.onDidChangeVisibility(() => this.explain());
    this.keyHelp.name = 'Review Keys';
    this.keyHelp.tooltip = 'These keys work in the Review Queue. Click to go there.';
    this.keyHelp.command = 'intona.review.focus';
    context.subscriptions.push(this.keyHelp);
  }

  readonly refresh = oneAtATime(async () => {
    const { source } = this;
    const loaded = await source.load();
    if (source !== this.source) return;
    this.loaded = loaded;
    this.settled = new Set(loaded.items.map(keyOf).filter((key) => this.settled.has(key)));
    this.redraw();
  });

  /** Shows a source's items, and goes to the one that was last looked at, or else the first. */
  async start(source: QueueSource): Promise<void> {
    if (source !== this.source) {
      this.source = source;
      this.history = [];
      this.skipped.clear();
      this.settled.clear();
    }
    await vscode.commands.executeCommand('intona.review.focus');
    await this.refresh();
    await this.list.goTo(this.list.current ?? this.list.rows[0]);
  }

  decide(choice: Choice, clicked?: QueueItem): Promise<unknown> {
    return this.leave(clicked, false, async (item) => {
      await this.source.decide(item, choice);
      this.settled.add(keyOf(item));
      setContext('hasReviewed', true);
    });
  }

  skip(): Promise<unknown> {
    return this.leave(undefined, true, (item) => {
      this.skipped.delete(keyOf(item));
      this.skipped.add(keyOf(item));
    });
  }

  undo(): Promise<unknown> {
    return this.inTurn(async () => {
      const last = this.history.pop();
      if (!last) return;
      const { item, isSkip } = last;
      if (!isSkip) await this.source.undo(item);
      this.skipped.delete(keyOf(item));
      this.settled.delete(keyOf(item));
      await this.refresh();
      await this.list.goTo(item);
    });
  }

  /** Does something to an item, and goes on to the one after it. */
  private leave(
    clicked: QueueItem | undefined,
    isSkip: boolean,
    action: (item: QueueItem) => unknown,
  ): Promise<unknown> {
    return this.inTurn(async () => {
      const item = clicked?.id ? clicked : this.list.current;
      // A key never decides on an item that has not been looked at.
      if (!item) return this.list.goTo(this.list.rows[0]);
      const next = this.list.rows[this.list.indexOf(item) + 1];
      await action(item);
      this.history.push({ item, isSkip });
      this.redraw();
      await this.list.goTo(next && this.list.indexOf(next) >= 0 ? next : this.list.rows[0]);
    });
  }

  /** Keys can come faster than the server answers: each waits for the one before. */
  private inTurn(step: () => Promise<unknown>): Promise<unknown> {
    return (this.steps = this.steps.then(step).catch((error: unknown) => {
      showError(error);
      return this.refresh();
    }));
  }

  private redraw(): void {
    const open = new Map(this.loaded.items.map((item) => [keyOf(item), item]));
    for (const key of this.settled) open.delete(key);
    for (const key of this.skipped) {
      const item = open.get(key);
      if (item && open.delete(key)) open.set(key, item);
    }
    this.list.setRows([...open.values()]);
    const count = this.loaded.total - (this.loaded.items.length - open.size);
    const { view } = this.list;
    view.badge = { value: count, tooltip: `${count} to review` };
    view.description = count > 0 ? `${count} left` : '';
    this.explain();
    setContext('queue', this.source.kind);
  }

  /** A row is too narrow for its reason, so the selected one's stands above the list. */
  private explain(): void {
    const { view, current, rows } = this.list;
    const reason = current?.detail ?? 'Choose a row to see why it is listed.';
    view.message = inert(rows.length > 0 ? reason : this.source.whenEmpty());
    // A view's message is one paragraph, in which the keys would run on from the reason.
    this.keyHelp.text = `$(record-keys) ${KEYS[this.source.kind]}`;
    if (view.visible && rows.length > 0) this.keyHelp.show();
    else this.keyHelp.hide();
  }

  private draw(item: QueueItem): vscode.TreeItem {
    const icon = this.skipped.has(keyOf(item)) ? 'debug-step-over' : 'question';
    return { ...hitItem(item), description: describePlace(item), iconPath: new vscode.ThemeIcon(icon) };
  }
}
