import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { countOf } from '../../../server/src/base/units';
import type { ItemRef } from '../../../server/src/protocol/review';
import { editWithProgress } from '../corpus/bulk-edits';
import { withServerProgress } from '../progress';
import { request } from '../requests';
import { keepingSaved, type QueueItem, type QueueSource } from './source';

/** The files with drafts, the least certain first. */
export class Drafts implements QueueSource {
  readonly kind = 'drafts';

  constructor(private readonly client: BaseLanguageClient) {}

  async load(): Promise<{ items: QueueItem[]; total: number }> {
    const items = await request(this.client, 'intona/draft/list', null);
    return { items, total: items.length };
  }

  whenEmpty(): string {
    return 'No file has a draft.';
  }

  async decide({ uri }: QueueItem): Promise<boolean> {
    const { failures } = await keepingSaved(() =>
      request(this.client, 'intona/draft/adopt', { uris: [uri] }),
    );
    if (failures.length > 0) throw new Error(failures[0]);
    return true;
  }

  skip({ uri, id }: ItemRef): Promise<unknown> {
    return request(this.client, 'intona/draft/skip', { uri, id });
  }

  undo(): Promise<ItemRef> {
    return keepingSaved(() => request(this.client, 'intona/draft/undo', null));
  }

  /** Asks what to draft and where. Gives whether it went ahead. */
  async create(): Promise<boolean> {
    const { client } = this;
    const [title, thisFile] = ['Draft Labels', activeGrid()];
    const kinds = await withServerProgress(client, title, (token, workDoneToken) =>
      request(client, 'intona/draft/kinds', { workDoneToken }, token),
    );
    if (kinds.length === 0) throw new Error('Label some files first: drafts are learnt from them.');
    const labels = await vscode.window.showQuickPick(
      kinds.map((own) => ({
        label: own.title,
        description: `lacking in ${countOf(own.unlabelled, 'file')}`,
        own,
      })),
      { title, placeHolder: 'The labelled files train a model, and its drafts go into new tiers' },
    );
    const files = labels && (await chooseFiles(title, thisFile, 'Every file that lacks such labels'));
    if (!labels || !files) return false;
    const { kind, tier } = labels.own;
    await editWithProgress(client, 'Drafting labels', (token, workDoneToken) =>
      request(client, 'intona/draft', { kind, tier, uris: files.uris, workDoneToken }, token),
    );
    return true;
  }

  async adopt(): Promise<void> {
    const { client } = this;
    const files = await chooseFiles('Adopt Drafts', activeGrid(), 'Every file with a draft');
    if (!files) return;
    await editWithProgress(client, 'Adopting drafts', (token, workDoneToken) =>
      request(client, 'intona/draft/adopt', { uris: files.uris, workDoneToken }, token),
    );
  }
}

function activeGrid(): string | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === 'textgrid' ? document.uri.toString() : undefined;
}

function chooseFiles(
  title: string,
  thisFile: string | undefined,
  all: string,
): Thenable<{ uris?: string[] } | undefined> {
  return vscode.window.showQuickPick<vscode.QuickPickItem & { uris?: string[] }>(
    [
      ...(thisFile ? [{ label: 'This file', uris: [thisFile] }] : []),
      { label: all, detail: 'Closed files are changed on disk.' },
    ],
    { title },
  );
}
