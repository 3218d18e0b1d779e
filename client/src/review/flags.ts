import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { formatProbability } from '../../../server/src/base/units';
import type { Overview } from '../../../server/src/protocol/overview';
import { request } from '../requests';
import type { Choice, QueueItem, QueueSource } from './source';

/** More come in as these are settled. */
const MOST_FLAGS = 500;

/** The models' suspect labels, strongest first. */
export class Flags implements QueueSource {
  readonly kind = 'flags';
  overview?: Overview;

  constructor(private readonly client: BaseLanguageClient) {}

  async load(): Promise<{ items: QueueItem[]; total: number }> {
    const { items, total } = await request(this.client, 'intona/review/list', { limit: MOST_FLAGS });
    return {
      total,
      items: items.map((item) => ({
        ...item,
        label: `${formatProbability(item.suspicion)} ${item.rule.replace('suspect-', '')}: ${item.given || 'none'} → ${item.suggested}`,
        detail: item.message,
      })),
    };
  }

  /** An empty queue must not pass for a clean corpus when nothing was judged. */
  whenEmpty(): string {
    const { overview } = this;
    if (!overview || overview.activity) return 'Suspect labels appear here once the models are trained.';
    if (overview.wasCancelled) return 'The analysis was stopped before it found any suspect label.';
    if (overview.models.some(({ status }) => status === 'ready')) return 'No suspect label is left.';
    return 'No label has been judged: the Corpus view says what is missing.';
  }

  async decide({ uri, textUri, id }: QueueItem, choice: Choice): Promise<void> {
    if (choice === 'second') await request(this.client, 'intona/review/keep', { uri, id });
    else
      await keepingBothSaved(uri, textUri, () => request(this.client, 'intona/review/accept', { uri, id }));
  }

  async undo({ uri, textUri }: QueueItem): Promise<void> {
    await keepingBothSaved(uri, textUri, () => request(this.client, 'intona/review/undo', null));
  }
}

function keepingBothSaved(
  uri: string,
  textUri: string | undefined,
  edit: () => Promise<unknown>,
): Promise<void> {
  return keepingSaved(uri, () => (textUri ? keepingSaved(textUri, edit) : edit()));
}

/** Saves an edit, unless the file had unsaved changes before it: a review leaves no trail of unsaved tabs. */
export async function keepingSaved(uri: string, edit: () => Promise<unknown>): Promise<void> {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri);
  const versionBefore = document?.isDirty === false ? document.version : Infinity;
  await edit();
  if (document && document.version > versionBefore) await document.save();
}
