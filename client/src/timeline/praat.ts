import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../../../server/src/protocol/place';
import { showError } from '../commands';
import { praatFiles, SCRIPT_NAME } from './praat-script';
import type { Ask } from './server';

const USUAL_PLACES: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/Applications/Praat.app/Contents/MacOS/Praat'],
  win32: ['C:\\Program Files\\Praat.exe', 'C:\\Program Files\\Praat\\Praat.exe'],
};
const KEPT_OUTPUT_LENGTH = 400;

/** Opens a grid and its sound in a new Praat, at a place. What Praat saves, VS Code reloads. */
export async function openInPraat(ask: Ask, place: Place): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new Error('Intona starts Praat only in a trusted workspace.');
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(place.uri));
  if (document.uri.scheme !== 'file')
    throw new Error('Praat can open only a grid that is saved on this computer.');
  if (document.isDirty) {
    const question = `Praat reads ${basename(document.fileName)} from disk, and it has unsaved changes.`;
    const answer = await vscode.window.showWarningMessage(question, { modal: true }, 'Save and Open');
    if (!answer || !(await document.save())) return;
  }

  const { audio } = await ask('sources', { uri: place.uri });
  const sound = audio && { path: vscode.Uri.parse(audio.uri).fsPath, durationSec: audio.durationSec };
  const folder = await mkdtemp(join(tmpdir(), 'intona-praat-'));
  for (const [name, text] of Object.entries(praatFiles(document.fileName, sound, place))) {
    await writeFile(join(folder, name), text);
  }
  const program = praatProgram();
  const praat = spawn(program, ['--new-send', join(folder, SCRIPT_NAME)], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let complaint = '';
  praat.stderr.on(
    'data',
    (text: Buffer) => (complaint = (complaint + text.toString()).slice(-KEPT_OUTPUT_LENGTH)),
  );
  praat.on('close', (status) => {
    void rm(folder, { recursive: true, force: true });
    const where = vscode.env.remoteName ? ' It runs on the remote computer, where it needs a display.' : '';
    if (status !== null && status > 0) showError(`Praat failed: ${complaint.trim()}${where}`);
  });
  praat.unref();
  await once(praat, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `"${program}" could not be started (${error.code}). Give Praat's path in the setting intona.praatPath.`,
    );
  });
}

function praatProgram(): string {
  const configured = vscode.workspace.getConfiguration('intona').get<string>('praatPath')?.trim();
  if (configured) return configured.endsWith('.app') ? join(configured, 'Contents/MacOS/Praat') : configured;
  return USUAL_PLACES[process.platform]?.find((path) => existsSync(path)) ?? 'praat';
}
