import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/base/errors';
import { inert } from '../../../server/src/base/notification';
import { countOf } from '../../../server/src/base/units';
import type { Place } from '../../../server/src/protocol/place';
import { showError } from '../commands';
import { keepingSaved } from '../review/flags';
import { PRAAT_FILES, praatFiles } from './praat-script';
import type { Ask } from './server';

const USUAL_PLACES: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/Applications/Praat.app/Contents/MacOS/Praat'],
  win32: ['C:\\Program Files\\Praat.exe', 'C:\\Program Files\\Praat\\Praat.exe'],
};
const KEPT_OUTPUT_LENGTH = 400;
const POLL_MS = 200;

/** Opens a copy of a grid, and its sound, in a new Praat. What is saved there comes back as an edit. */
export async function openInPraat(ask: Ask, place: Place): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new Error('Intona starts Praat only in a trusted workspace.');
  const { scheme, fsPath } = vscode.Uri.parse(place.uri);
  if (scheme !== 'file') throw new Error('Praat can open only a grid that is saved on this computer.');
  const { uri } = place;
  const [text, { audio }] = await Promise.all([ask('textForPraat', { uri }), ask('sources', { uri })]);
  const sound = audio && { path: vscode.Uri.parse(audio.uri).fsPath, durationSec: audio.durationSec };
  const folder = await mkdtemp(join(tmpdir(), 'intona-praat-'));
  for (const [name, content] of Object.entries(
    praatFiles({ name: parse(fsPath).name, text }, sound, place),
  )) {
    await writeFile(join(folder, name), content);
  }

  const program = praatProgram();
  const praat = spawn(program, ['--new-send', join(folder, PRAAT_FILES.script)], {
    cwd: dirname(fsPath),
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const stopTaking = takeSaves(ask, uri, folder);
  let complaint = '';
  praat.stderr.on(
    'data',
    (text: Buffer) => (complaint = (complaint + text.toString()).slice(-KEPT_OUTPUT_LENGTH)),
  );
  praat.on('close', (status) => {
    stopTaking().catch(showError);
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

/** Takes each save that Praat offers. Gives the function that ends this, and removes the folder. */
function takeSaves(ask: Ask, uri: string, folder: string): () => Promise<void> {
  const [offer, saved] = [PRAAT_FILES.offer, PRAAT_FILES.saved].map((name) => join(folder, name));
  let taken: string | undefined;
  let turn = Promise.resolve();

  async function take(): Promise<void> {
    if (!existsSync(offer)) return;
    const before = taken ?? (await readFile(join(folder, PRAAT_FILES.opened), 'base64'));
    const after = await readFile(saved, 'base64');
    await keepingSaved(uri, async () => warnOf(await ask('takeFromPraat', { uri, before, after })));
    taken = after;
    await rm(offer);
  }
  const takeInTurn = (): Promise<void> =>
    (turn = turn
      .then(take)
      .catch((error: unknown) => showError(`Praat's changes stay in ${saved}. ${messageOf(error)}`)));

  watchFile(offer, { interval: POLL_MS, persistent: false }, () => void takeInTurn());
  return async () => {
    unwatchFile(offer);
    await takeInTurn();
    if (!existsSync(offer)) await rm(folder, { recursive: true, force: true });
  };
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

function praatProgram(): string {
  const configured = vscode.workspace.getConfiguration('intona').get<string>('praatPath')?.trim();
  if (configured) return configured.endsWith('.app') ? join(configured, 'Contents/MacOS/Praat') : configured;
  return USUAL_PLACES[process.platform]?.find((path) => existsSync(path)) ?? 'praat';
}
