import { basename, extname } from 'node:path';
import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import {
  BINARY_SCHEME,
  GRID_FORMS,
  type GridForm,
  type Target,
} from '../../../server/src/protocol/conversion';
import { request } from '../requests';
import { isBinaryGrid } from './binary-files';
import { gridFor, tabsOf } from './tabs';

const DESCRIPTIONS: Record<GridForm | 'eaf', string> = {
  long: "Praat's usual text file, which every tool reads",
  short: 'the values alone, one on each line',
  chronological: 'the items of all tiers in the order of time',
  binary: 'small and exact, but few tools read it',
  eaf: 'an ELAN file, linked to the recording',
};

interface Wish {
  to?: Target;
  target?: vscode.Uri;
}

/** Between text forms this is an edit, which can be undone. To or from the binary form or ELAN's, it asks where to write. */
export async function convertGrid(
  client: BaseLanguageClient,
  given?: unknown,
  wish: Wish = {},
): Promise<void> {
  const uri = gridFor(given);
  const isElan = /\.eaf$/i.test(uri.path);
  const choices = [...GRID_FORMS, ...(isElan ? [] : ['eaf' as const])].map((label) => ({
    label,
    description: DESCRIPTIONS[label],
  }));
  const to = wish.to ?? (await vscode.window.showQuickPick(choices, { title: 'Convert the Grid To' }))?.label;
  if (!to) return;
  const isEdit = to !== 'binary' && to !== 'eaf' && !isElan && !isBinaryGrid(uri);
  const target = isEdit ? uri : (wish.target ?? (await askForTarget(uri, to)));
  if (!target) return;
  if (isEdit) await vscode.window.showTextDocument(uri);
  const replaced = tabsOf(target.with({ scheme: BINARY_SCHEME }));
  if (!(await vscode.window.tabGroups.close(replaced))) return;

  const params = { uri: uri.toString(), to, target: target.toString() };
  const { losses } = await request(client, 'intona/convert', params);
  if (losses.length > 0) {
    const question = `Convert ${basename(uri.path)} all the same?`;
    const options = { modal: true, detail: losses.join('\n') };
    if (!(await vscode.window.showWarningMessage(question, options, 'Convert'))) return;
    await request(client, 'intona/convert', { ...params, force: true });
  }
  if (isEdit) return;
  await vscode.commands.executeCommand('vscode.open', target);
}

function askForTarget(uri: vscode.Uri, to: Target): Thenable<vscode.Uri | undefined> {
  const ending = to === 'eaf' ? to : /\.eaf$/i.test(uri.path) ? 'TextGrid' : `${to}.TextGrid`;
  const name = `${basename(uri.path, extname(uri.path))}.${ending}`;
  return vscode.window.showSaveDialog({
    title: `Save in the ${to} form`,
    defaultUri: uri.scheme === 'file' ? vscode.Uri.joinPath(uri, '..', name) : undefined,
  });
}
