import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import { withServerProgress } from '../progress';
import { request } from '../requests';

const TITLE = 'Align Transcripts';
const DICTIONARIES = '**/{*.dict,*dictionary*.txt,*lexicon*.txt}';
const MOST_OFFERED = 20;

/** Asks for a dictionary, makes a first alignment, and lists what it lacked or left out. */
export async function alignTranscripts(client: BaseLanguageClient): Promise<void> {
  const choice = await chooseDictionary();
  if (!choice) return;
  const dictionaryUri = choice.uri?.toString();
  const { changedFiles, failures, source, missingWords } = await withServerProgress(
    client,
    'Aligning',
    (token, workDoneToken) => request(client, 'intona/align', { dictionaryUri, workDoneToken }, token),
  );

  const done = inert(`Aligned ${countOf(changedFiles, 'file')}, with phones from ${source}.`);
  const lists = [
    {
      title: `${dictionaryUri ? 'The dictionary lacks' : 'No phones are known for'} ${countOf(missingWords.length, 'word')}`,
      lines: missingWords.map(([word, count]) => `${word}\t${count}`),
    },
    {
      title: `${countOf(failures.length, 'file or utterance', 'files or utterances')} could not be aligned`,
      lines: failures,
    },
  ].filter(({ lines }) => lines.length > 0);
  if (lists.length === 0) return void vscode.window.showInformationMessage(done);
  const content = lists.map(({ title, lines }) => `${title}:\n${lines.join('\n')}\n`).join('\n');
  void vscode.window
    .showWarningMessage(`${done} ${lists.map(({ title }) => `${title}.`).join(' ')}`, 'Show List')
    .then(
      async (shows) =>
        shows && vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content })),
    );
}

async function chooseDictionary(): Promise<{ uri?: vscode.Uri } | undefined> {
  const found = await vscode.workspace.findFiles(DICTIONARIES, undefined, MOST_OFFERED);
  const other = { label: 'Another dictionary…', detail: 'A word and its phones on each line, as for MFA.' };
  const picked = await vscode.window.showQuickPick<vscode.QuickPickItem & { uri?: vscode.Uri }>(
    [
      ...found.map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri })),
      {
        label: 'No dictionary',
        detail: 'Pinyin and Chinese characters are read. Elsewhere each letter is a phone.',
      },
      other,
    ],
    { title: TITLE, placeHolder: 'Where do the phones come from? New tiers are added, and no other changes' },
  );
  if (picked !== other) return picked;
  const [uri] = (await vscode.window.showOpenDialog({ title: TITLE, openLabel: 'Align' })) ?? [];
  return uri ? { uri } : undefined;
}
