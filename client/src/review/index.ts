import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { registerCommands, setContext } from '../commands';
import { onCorpusChanged } from '../corpus/feed';
import { Drafts } from './drafts';
import { Flags } from './flags';
import { type Origin, ReviewQueue } from './queue';
import type { QueueItem, QueueSource } from './source';

export function registerReview(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const flags = new Flags(client);
  const drafts = new Drafts(client);
  const queue = new ReviewQueue(flags, context);
  const showFlags = (habit?: string): Promise<unknown> => {
    flags.habit = habit;
    setContext('isInHabit', habit !== undefined);
    return queue.start(flags);
  };
  context.subscriptions.push(
    onCorpusChanged((overview) => {
      flags.overview = overview;
      void queue.refresh().then(() => setContext('isInHabit', flags.habit !== undefined));
    }),
  );
  registerCommands(context, {
    'review.start': () => showFlags(),
    draftLabels: async () => (await drafts.create()) && queue.start(drafts),
    reviewDrafts: () => queue.start(drafts),
    adoptDrafts: () => drafts.adopt(),
    'review.show': (source: QueueSource) => queue.start(source),
    'review.accept': (origin: Origin) => queue.decide('first', origin),
    'review.keep': (origin: Origin) => queue.decide('second', origin),
    'review.takeA': (origin: Origin) => queue.decide('first', origin),
    'review.takeB': (origin: Origin) => queue.decide('second', origin),
    'review.skip': (origin: Origin) => queue.skip(origin === 'key' ? origin : undefined),
    'review.undo': () => queue.undo(),
    // The Corpus view's rows have a habit too.
    async 'review.openHabit'(row?: Pick<QueueItem, 'habit'>) {
      const { habit } = row ?? (await queue.list.outlined()) ?? {};
      if (habit) await showFlags(habit.name);
    },
    async 'review.fixHabit'({ habit }: Pick<QueueItem, 'habit'>) {
      if (habit && (await flags.decideHabit(habit.name, 'first'))) await showFlags();
    },
  });
}

/** Puts other items in the review queue, until "Review Suspect Labels" brings the flags back. */
export async function startReview(source: QueueSource): Promise<void> {
  await vscode.commands.executeCommand('intona.review.show', source);
}
