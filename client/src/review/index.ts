import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { registerCommands } from '../commands';
import { onCorpusChanged } from '../corpus/feed';
import { Flags } from './flags';
import { ReviewQueue } from './queue';
import type { QueueItem, QueueSource } from './source';

export function registerReview(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const flags = new Flags(client);
  const queue = new ReviewQueue(flags, context);
  context.subscriptions.push(
    onCorpusChanged((overview) => {
      flags.overview = overview;
      void queue.refresh();
    }),
  );
  registerCommands(context, {
    'review.start': () => queue.start(flags),
    'review.show': (source: QueueSource) => queue.start(source),
    'review.accept': (item?: QueueItem) => queue.decide('first', item),
    'review.keep': (item?: QueueItem) => queue.decide('second', item),
    'review.takeA': (item?: QueueItem) => queue.decide('first', item),
    'review.takeB': (item?: QueueItem) => queue.decide('second', item),
    'review.skip': () => queue.skip(),
    'review.undo': () => queue.undo(),
  });
}

/** Puts other items in the review queue, until "Review Suspect Labels" brings the flags back. */
export async function startReview(source: QueueSource): Promise<void> {
  await vscode.commands.executeCommand('intona.review.show', source);
}
