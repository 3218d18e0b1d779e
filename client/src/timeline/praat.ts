import { parse } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import type { Place } from '../../../server/src/protocol/place';
import { showError } from '../commands';
import { keepingSaved } from '../review/source';
import { praatProgram, runPraat } from './praat-process';
import { praatFiles } from './praat-script';
import type { Ask } from './server';

/** Opens a copy of a grid, and its sound, in Praat. What is saved there comes back as an edit. */
export async function openInPraat(ask: Ask, place: Place): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new Error('Intona starts Praat only in a trusted workspace.');
  const { scheme, fsPath } = vscode.Uri.parse(place.uri);
  if (scheme !== 'file') throw new Error('Praat can open only a grid that is saved on this computer.');
  const { uri } = place;
  const [text, { audio }] = await Promise.all([ask('textForPraat', { uri }), ask('sources', { uri })]);
  const sound = audio && { ...audio, path: vscode.Uri.parse(audio.uri).fsPath };
  const program = praatProgram(vscode.workspace.getConfiguration('intona').get<string>('praatPath'));
  const where = vscode.env.remoteName ? ' Praat runs on the remote computer, where it needs a display.' : '';
  await runPraat(program, praatFiles({ name: parse(fsPath).name, text }, sound, place), {
    folder: parse(fsPath).dir,
    take: (saves) => keepingSaved(async () => warnOf(await ask('takeFromPraat', { uri, ...saves }))),
    onFailure: (message, hasRun) => showError(hasRun ? message : message + where),
  });
}

function warnOf(conflicts: string[]): void {
  if (conflicts.length === 0) return;
  const count = countOf(conflicts.length, 'place');
  void vscode.window.showWarningMessage(
    inert(
      `Praat and VS Code changed the same ${count}, and both versions are kept. The first is ${conflicts[0]}.`,
    ),
  );
}
