import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { inert } from '../../../server/src/base/notification';
import type { Inference } from '../../../server/src/protocol/inference';
import { request } from '../requests';
import { plain } from '../search/ask-query';

/** Asks for the right answer, and states it in intona.json. */
export async function correct(client: BaseLanguageClient, inference: Inference): Promise<void> {
  const { topic, subject, value: inferred, ground, corrections } = inference;
  const title = `${subject ?? topic}: ${inferred}`;
  const picked = await vscode.window.showQuickPick(
    corrections.map((each) => ({ label: plain(each.label), detail: plain(each.detail ?? ''), each })),
    { title, placeHolder: `Ground: ${ground}. Choose what is right` },
  );
  if (!picked) return;
  const { key, prompt } = picked.each;
  const typed = prompt && (await vscode.window.showInputBox({ title, prompt: inert(prompt) }))?.trim();
  if (prompt && !typed) return;
  const uri = await pickConfigFile(client);
  if (!uri) return;

  const name = vscode.workspace.asRelativePath(uri);
  if (vscode.workspace.textDocuments.some(({ isDirty, uri: { path } }) => isDirty && path === uri.path))
    throw new Error(`${name} has unsaved changes. Save it first.`);
  await request(client, 'intona/correct', { uri: uri.toString(), key, value: typed ?? picked.each.value });
  void vscode.window
    .showInformationMessage(inert(`Changed "${key.join('.')}" in ${name}.`), 'Open')
    .then((choice) => choice && vscode.window.showTextDocument(uri));
}

async function pickConfigFile(client: BaseLanguageClient): Promise<vscode.Uri | undefined> {
  const uris = (await request(client, 'intona/configFiles', null)).map((uri) => vscode.Uri.parse(uri));
  if (uris.length <= 1) return uris.at(0);
  const picked = await vscode.window.showQuickPick(
    uris.map((uri) => ({ label: plain(vscode.workspace.asRelativePath(uri)), uri })),
    {
      title: 'For Which Part of the Corpus?',
      placeHolder: 'Each grid follows the nearest intona.json above it',
    },
  );
  return picked?.uri;
}
