import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { Overview } from '../../../server/src/protocol/overview';
import { registerCommands, setContext } from '../commands';
import { documentFor } from '../conversion/binary-files';
import { ruleOf } from '../help/rules';
import { request } from '../requests';
import { showAt } from '../reveal';
import { alignTranscripts } from './align';
import { fixAllInCorpus } from './bulk-edits';
import { correct } from './correct';
import { followCorpus, onCorpusChanged } from './feed';
import type { Row } from './rows';
import { CorpusTree } from './tree';

/** The Corpus view, and the commands that act on the corpus as a whole. */
export function registerCorpus(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const tree = new CorpusTree();
  const view = vscode.window.createTreeView('intona.corpus', { treeDataProvider: tree });
  const button = vscode.window.createStatusBarItem('intona.analysis', vscode.StatusBarAlignment.Left);
  button.name = 'Intona Analysis';

  const show = (overview: Overview): void => {
    tree.show(overview);
    view.message = describeState(overview);
    showButton(button, overview);
    setContext('isAnalysing', overview.activity !== undefined);
    setContext('hasGrids', overview.gridCount > 0);
    setContext('isCorpusEmpty', overview.gridCount === 0 && !overview.activity);
  };

  context.subscriptions.push(view, button, followCorpus(client), onCorpusChanged(show));
  registerCommands(context, {
    retrain: () => request(client, 'intona/analyse', null),
    cancelAnalysis: () => request(client, 'intona/cancel', null),
    alignTranscripts: () => alignTranscripts(client),
    fixAllInCorpus: () => fixAllInCorpus(client),
    'corpus.correct': ({ inference }: Row) => inference && correct(client, inference),
    'corpus.openFile': (uri: vscode.Uri, rule?: string) => {
      const finding = vscode.languages
        .getDiagnostics(documentFor(uri))
        .find((diagnostic) => ruleOf(diagnostic) === rule);
      return showAt(uri, finding?.range.start ?? new vscode.Position(0, 0), true);
    },
  });
}

function describeState({ activity, wasCancelled, gridCount }: Overview): string | undefined {
  if (activity)
    return activity.total > 0 ? `${activity.stage}: ${activity.done} of ${activity.total}` : activity.stage;
  if (gridCount === 0) return undefined;
  if (wasCancelled) return 'The analysis was stopped, so some files are not checked.';
  if (vscode.workspace.isTrusted) return undefined;
  return 'In Restricted Mode only the text is checked. Trust this folder to analyse its audio and train models.';
}

/** The status bar shows the server's progress, but has no button to stop it. */
function showButton(button: vscode.StatusBarItem, { activity, wasCancelled }: Overview): void {
  if (!activity && !wasCancelled) return button.hide();
  button.text = activity ? '$(debug-stop) Stop Intona' : '$(debug-continue) Resume Intona';
  button.tooltip = activity
    ? 'Stop analysing the corpus. What is ready stays.'
    : 'Go on analysing the corpus.';
  button.command = activity ? 'intona.cancelAnalysis' : 'intona.retrain';
  button.show();
}
