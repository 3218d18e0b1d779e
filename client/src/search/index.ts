import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import type { Remarks, SearchRequests } from '../../../server/src/protocol/search';
import { registerCommands } from '../commands';

import { withServerProgress } from '../progress';
import { request } from '../requests';
import { showResults } from '../results';
import { applyAfterPreview, offerUndo } from './apply';
import { askQuery } from './ask-query';
import { askCsvFile, askTable, type TableChoice } from './ask-table';
import { checkSample } from './check-sample';

const RECENT_KEY = 'recentQueries';
const MOST_RECENT = 5;

export function registerSearch(context: vscode.ExtensionContext, client: LanguageClient): void {
  /** The query whose results are listed. */
  let shown = '';
  let reported = '';
  const recent = (): string[] => context.workspaceState.get(RECENT_KEY, []);
  const ask = (title: string, value: string, whenEmpty?: string): Promise<string | undefined> =>
    askQuery({
      title,
      value,
      whenEmpty,
      recent: recent(),
      count: (query, token) => request(client, 'intona/countResults', { query }, token),
    });

  async function send<Method extends Exclude<keyof SearchRequests, 'intona/countResults'>>(
    title: string,
    method: Method,
    params: SearchRequests[Method]['params'],
  ): Promise<SearchRequests[Method]['result']> {
    const result = await withServerProgress(client, title, (token, workDoneToken) =>
      client.sendRequest<SearchRequests[Method]['result']>(method, { ...params, workDoneToken }, token),
    );
    // Every list of results counts them, so a search need not raise the same warning again.
    if (method !== 'intona/search' || reported !== result.failures.join()) reportFailures(client, result);
    reported = result.failures.join();
    return result;
  }

  async function find(given?: unknown): Promise<void> {
    const query = typeof given === 'string' ? given : await ask('Search the Corpus', shown);
    if (query === undefined) return;
    const { summary, count, hits, notes, failures } = await send('Searching', 'intona/search', { query });
    shown = query;
    await context.workspaceState.update(RECENT_KEY, [...new Set([query, ...recent()])].slice(0, MOST_RECENT));
    const cut = hits.length < count ? [`The first ${countOf(hits.length, 'is', 'are')} listed.`] : [];
    const gaps =
      failures.length > 0 ? [`${countOf(failures.length, 'file problem')}: see Intona's output.`] : [];
    await showResults([`${summary} for ${query}`, ...cut, ...gaps, ...notes].join(' — '), hits, 'search');
  }

  async function replaceInResults(given?: unknown): Promise<void> {
    const query = shown;
    const prompt =
      'It replaces what the query matched of each label. After a /regular expression/, $1 is its first group.';
    const replacement =
      typeof given === 'string'
        ? given
        : await vscode.window.showInputBox({ title: `Replace in the Results of ${query}`, prompt });
    if (replacement === undefined || !query) return;
    const { edit } = await send('Preparing the changes', 'intona/replace', { query, replacement });
    if (!edit) return void vscode.window.showInformationMessage('No label would change.');
    const changed = await applyAfterPreview(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
    if (changed.length === 0) return;
    await find(query);
    await offerUndo(changed);
  }

  async function exportTable(query: string | undefined, given?: TableChoice): Promise<void> {
    const choice = query === undefined ? undefined : (given ?? (await askTable('Export a Table')));
    if (query === undefined || !choice) return;
    const { rowCount, notes } = await send('Exporting', 'intona/export', { ...choice, query });
    const name = vscode.workspace.asRelativePath(vscode.Uri.parse(choice.uri));
    offerToOpen(choice.uri, [`Wrote ${countOf(rowCount, 'row')} to ${name}.`, ...notes].join(' '));
  }

  async function writeReport(): Promise<void> {
    const uri = await askCsvFile('Write a Report on Each File', 'report');
    if (uri) offerToOpen(uri, await client.sendRequest<string>('intona/report', { uri }));
  }

  async function checkRandomSample(given?: unknown): Promise<void> {
    const query =
      typeof given === 'string'
        ? given
        : await ask('Check a Random Sample: Of Which Labels?', 'sample:200 is:speech tier:words');
    if (query === undefined) return;
    // A size in the query comes later, and wins.
    const { hits, count } = await send('Drawing the sample', 'intona/search', {
      query: `sample:200 ${query}`,
    });
    if (count === 0) throw new Error('The query has no results.');
    if (hits.length < count) throw new Error(`A sample here has at most ${countOf(hits.length, 'label')}.`);
    await checkSample(context.workspaceState, hits);
  }

  registerCommands(context, {
    find,
    replaceInResults,
    writeReport,
    checkRandomSample,
    searchAgain: () => find(shown || undefined),
    exportResults: () => exportTable(shown),
    export: async (given?: TableChoice & { query?: string }) =>
      given?.query === undefined
        ? exportTable(await ask('Export a Table: Which Intervals?', '', 'Every labelled interval and point'))
        : exportTable(given.query, given),
  });
}

function offerToOpen(uri: string, report: string): void {
  void vscode.window
    .showInformationMessage(inert(report), 'Open')
    .then((open) => open && vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri)));
}

function reportFailures(client: LanguageClient, { failures }: Remarks): void {
  if (failures.length === 0) return;
  client.outputChannel.appendLine(`These files could not be used in full:\n${failures.join('\n')}`);
  const more = failures.length > 1 ? ` (and ${failures.length - 1} more)` : '';
  void vscode.window
    .showWarningMessage(inert(failures[0] + more), 'Show All')
    .then((choice) => choice && client.outputChannel.show());
}
