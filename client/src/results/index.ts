import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import type { Hit } from '../../../server/src/protocol/place';
import { registerCommands, setContext } from '../commands';
import { hitItem } from '../views/hit-item';
import { PlaceList } from '../views/place-list';

export function registerResults(context: vscode.ExtensionContext): void {
  const list = new PlaceList<Hit>('intona.results', hitItem, context);
  registerCommands(context, {
    async 'results.show'(title: string, hits: Hit[], source = '') {
      list.setRows(hits);
      list.view.message = inert(title);
      list.view.description = countOf(hits.length, 'result');
      setContext('hasResults', true);
      setContext('resultsSource', source);
      await vscode.commands.executeCommand('intona.results.focus');
    },
    'results.clear'() {
      list.setRows([]);
      setContext('hasResults', false);
      setContext('resultsSource', '');
    },
  });
}

/** Lists hits in the side bar, in place of the last ones. Each opens, plays and plots. `source` picks the buttons. */
export async function showResults(title: string, hits: readonly Hit[], source?: 'search'): Promise<void> {
  await vscode.commands.executeCommand('intona.results.show', title, hits, source);
}
