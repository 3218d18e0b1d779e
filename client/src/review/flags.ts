import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { countOf, formatProbability } from '../../../server/src/base/units';
import type { Overview } from '../../../server/src/protocol/overview';
import type { ItemRef, Queued, ReviewItem } from '../../../server/src/protocol/review';
import { editWithProgress } from '../corpus/bulk-edits';
import { request } from '../requests';
import { plain } from '../search/ask-query';
import { describePlace } from '../views/place-list';
import { type Choice, keepingSaved, type QueueItem, type QueueSource } from './source';

/** More come in as these are settled. */
const MOST_FLAGS = 500;

type Row = QueueItem & ReviewItem;

/** The models' suspect labels, strongest first. */
export class Flags implements QueueSource<Row> {
  readonly kind = 'flags';
  overview?: Overview;
  /** The recurring fault whose places are listed one by one, in place of all the flags. */
  habit?: string;

  constructor(private readonly client: BaseLanguageClient) {}

  async load(): Promise<{ items: Row[]; total: number }> {
    const params = { limit: MOST_FLAGS, habit: this.habit };
    const { items, total } = await request(this.client, 'intona/review/list', params);
    if (total > 0 || this.habit === undefined) return { total, items: items.map(toRow) };
    this.habit = undefined;
    return this.load();
  }

  /** An empty queue must not pass for a clean corpus when nothing was judged. */
  whenEmpty(): string {
    const { overview } = this;
    if (!overview || overview.activity) return 'Suspect labels appear here once the models are trained.';
    if (overview.wasCancelled) return 'The analysis was stopped before it found any suspect label.';
    if (overview.models.some(({ status }) => status === 'ready')) return 'No suspect label is left.';
    return 'No label has been judged: the Corpus view says what is missing.';
  }

  async decide({ uri, id, habit }: Row, choice: Choice): Promise<boolean> {
    if (habit) return this.decideHabit(habit.name, choice);
    const method = choice === 'first' ? 'intona/review/accept' : 'intona/review/keep';
    await keepingSaved(() => request(this.client, method, { uri, id }));
    return true;
  }

  skip({ uri, id }: ItemRef): Promise<unknown> {
    return request(this.client, 'intona/review/skip', { uri, id });
  }

  undo(): Promise<ItemRef> {
    return keepingSaved(() => request(this.client, 'intona/review/undo', null));
  }

  /** Lists the places of a recurring fault, and decides on those that stay ticked, in one step. */
  async decideHabit(habit: string, choice: Choice): Promise<boolean> {
    const { client } = this;
    const accepts = choice === 'first';
    const { items } = await request(client, 'intona/review/list', { habit });
    const places = items.filter(({ fixTitle }) => !accepts || fixTitle !== undefined);
    if (places.length === 0) throw new Error('None of these places has a fix.');
    const picked = await vscode.window.showQuickPick(
      places.map((place) => ({
        label: plain(describePlace(place)),
        description: plain((accepts && place.fixTitle) || place.message),
        picked: true,
        place,
      })),
      {
        title: `${accepts ? 'Fix' : 'Keep'} All: ${habit}`,
        placeHolder: 'Untick the places to leave out. Undo in the Review Queue takes all back',
        canPickMany: true,
        matchOnDescription: true,
        ignoreFocusOut: true,
      },
    );
    if (!picked?.length) return false;
    const flags = picked.map(({ place: { uri, id } }) => ({ uri, id }));
    await editWithProgress(client, accepts ? 'Fixing' : 'Keeping', (token, workDoneToken) =>
      keepingSaved(() =>
        request(client, 'intona/review/decideAll', { habit, flags, accepts, workDoneToken }, token),
      ),
    );
    return true;
  }
}

function toRow(item: Queued<ReviewItem>): Row {
  const { habit, suspicion, rule, given, suggested, message, fixTitle } = item;
  const lacksFix = fixTitle === undefined;
  if (habit) {
    const extent = `${countOf(habit.places, 'place')} in ${countOf(habit.files, 'file')}`;
    return { ...item, lacksFix, label: habit.name, detail: `${extent}. The clearest: ${message}` };
  }
  const kind = item.subject ?? rule.replace('suspect-', '');
  const label = `${formatProbability(suspicion)} ${kind}: ${given || 'none'} → ${suggested}`;
  return { ...item, lacksFix, label, detail: fixTitle ? `${message}. Fix: ${fixTitle}` : message };
}
