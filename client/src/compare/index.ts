import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { registerCommands } from '../commands';
import { gridFor } from '../conversion/tabs';
import { type AgreementWish, measureAgreement } from './agreement';
import { pickGrid, showDifferences } from './differences';
import { refreshDrivers, setUpGit } from './git';
import { Pages } from './pages';

export function registerCompare(context: vscode.ExtensionContext, client: LanguageClient): void {
  const pages = new Pages(context);
  registerCommands(context, {
    compareWithGit: (given?: unknown) => showDifferences(client, pages, gridFor(given)),
    async compareWithFile(given?: unknown, selection?: unknown) {
      const [first, second] = pairIn(selection) ?? [];
      const uri = second ?? gridFor(given);
      const older = first ?? (await pickGrid('The Older Version', uri));
      if (older) await showDifferences(client, pages, uri, older);
    },
    agree: (given?: unknown, selection?: unknown, wish?: AgreementWish) =>
      measureAgreement(
        client,
        pages,
        pairIn(selection) ?? (given instanceof vscode.Uri ? [given] : []),
        wish,
      ),
    gitSetup: () => setUpGit(context, client),
  });
  refreshDrivers(context, client);
}

/** The Explorer passes its whole selection as a command's second argument. */
function pairIn(selection: unknown): vscode.Uri[] | undefined {
  const isPair = Array.isArray(selection) && selection.length === 2;
  return isPair && selection.every((each) => each instanceof vscode.Uri) ? selection : undefined;
}
