import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import { keyOfItem } from '../../../server/src/protocol/review';
import { setContext, showError } from '../commands';
import { hitItem, shortPlace } from '../views/hit-item';
import { oneAtATime } from '../views/one-at-a-time';
import { PlaceList } from '../views/place-list';
import { HeldKey } from './held-key';
import type { Choice, QueueItem, QueueSource } from './source';

/** A row's button passes its row, a key passes "key", and the Command Palette nothing. */
export type Origin = QueueItem | 'key' | undefined;

/** The review view: one decision after another, each of which can be undone. */
export class ReviewQueue {
  readonly list: PlaceList<QueueItem>;
  private readonly keyHelp = vscode.window.createStatusBarItem(
    'intona.review',
    vscode.StatusBarAlignment.Left,
  );
  private readonly decisionKey = new HeldKey();
  private steps: Promise<unknown> = Promise.resolve();
  /** From a decision until the next row is in view. */
  private isMovingOn = false;

  constructor(
    private source: QueueSource,
    context: vscode.ExtensionContext,
  ) {
    this.list = new PlaceList('intona.review', draw, context, keyOfItem);
    this.list.view.onDidChangeSelection(() => this.explain());
    this.list.view.onDidChangeVisibility(() => this.explain());
    this.keyHelp.name = 'Review Keys';
    this.keyHelp.tooltip = 'These keys work in the Review Queue. Click to go there.';
    this.keyHelp.command = 'intona.review.focus';
    context.subscriptions.push(this.keyHelp);
  }

  readonly refresh = oneAtATime(async () => {
    const { source } = this;
    const { items, total } = await source.load();
    if (source !== this.source) return;
    this.list.setRows(items);
    const { view } = this.list;
    view.badge = { value: total, tooltip: `${total} to review` };
    view.description = total > 0 ? `${total} left` : '';
    this.explain();
    setContext('queue', source.kind);
  });

  /** Shows a source's items, and goes to where the review was left. */
  start(source: QueueSource): Promise<unknown> {
    return this.inTurn(async () => {
      this.source = source;
      await vscode.commands.executeCommand('intona.review.focus');
      await this.refresh();
      await this.list.goTo(this.list.place);
    });
  }

  /** A key decides only on a row that was in view when it was pressed. */
  async decide(choice: Choice, origin: Origin): Promise<void> {
    if (origin === 'key') {
      const wasMovingOn = this.isMovingOn;
      if ((await this.decisionKey.isRepeat(choice)) || wasMovingOn) return;
    }
    await this.leave(origin, async (item) => {
      if (choice === 'first' && item.lacksFix)
        throw new Error('This flag has no fix: correct the label by hand, or keep it.');
      const isDecided = await this.source.decide(item, choice);
      if (isDecided) setContext('hasReviewed', true);
      return isDecided;
    });
  }

  skip(origin: Origin): Promise<unknown> {
    return this.leave(origin, (item) => this.source.skip(item).then(() => true));
  }

  undo(): Promise<unknown> {
    this.decisionKey.release();
    return this.inTurn(async () => {
      const key = keyOfItem(await this.source.undo());
      await this.refresh();
      await this.list.goTo(this.list.rows.find((row) => keyOfItem(row) === key) ?? this.list.place);
    });
  }

  /** Does something to an item and, if that gives true, goes on to the one after it. */
  private leave(origin: Origin, action: (item: QueueItem) => Promise<boolean>): Promise<unknown> {
    this.isMovingOn = true;
    return this.inTurn(async () => {
      const { list } = this;
      const clicked = typeof origin === 'object' && origin.id ? origin : undefined;
      const item = origin === 'key' ? await list.outlined() : (clicked ?? list.current);
      let next = list.place;
      if (item) {
        const following = list.rows.slice(list.indexOf(item) + 1);
        const hasMoved = await action(item);
        await this.refresh();
        next = hasMoved ? (list.firstOf(following) ?? list.rows[0]) : item;
      }
      await list.goTo(next, () => (this.isMovingOn = false));
    });
  }

  /** Keys can come faster than the server answers: each waits for the one before. */
  private inTurn(step: () => Promise<unknown>): Promise<unknown> {
    return (this.steps = this.steps
      .then(step)
      .catch((error: unknown) => {
        showError(error);
        return this.refresh();
      })
      .finally(() => (this.isMovingOn = false)));
  }

  /** A row is too narrow for its reason, so the selected one's stands above the list. */
  private explain(): void {
    const { view, current, rows } = this.list;
    const reason = current?.detail ?? 'Choose a row, or press ↓, to see why it is listed.';
    view.message = inert(rows.length > 0 ? reason : this.source.whenEmpty());
    // A view's message is one paragraph, in which the keys would run on from the reason.
    this.keyHelp.text = `$(record-keys) ${[...keysFor(this.source, current), 'S skip', 'U undo', 'Space play'].join(' · ')}`;
    if (view.visible && rows.length > 0) this.keyHelp.show();
    else this.keyHelp.hide();
  }
}

function keysFor({ kind }: QueueSource, item: QueueItem | undefined): string[] {
  if (kind === 'disagreements') return ['A take A', 'B take B'];
  if (kind === 'drafts') return ['A adopt'];
  const keys = item?.habit ? ['A fix all', 'K keep all', '→ one by one'] : ['A accept', 'K keep'];
  return item?.lacksFix ? keys.slice(1) : keys;
}

function draw(item: QueueItem): vscode.TreeItem {
  const { habit, isSkipped, lacksFix } = item;
  return {
    ...hitItem(item),
    label: item.label.replace(/\s+/g, ' '),
    description: habit ? countOf(habit.files, 'file') : shortPlace(item),
    iconPath: new vscode.ThemeIcon(isSkipped ? 'debug-step-over' : habit ? 'layers' : 'question'),
    contextValue: ['place', !lacksFix && 'fixable', habit && 'habit'].filter(Boolean).join(' '),
  };
}
