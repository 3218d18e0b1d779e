import { readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { replaceFile } from '../../../server/src/host/replace-file';
import { countOf } from '../../../server/src/base/units';
import type { PitchCorrection, SoundQuery } from '../../../server/src/protocol/timeline';
import type { Ask } from './server';
import { announceSources } from './sources';
import type { UndoOrder } from './undo-order';

const DONE: Record<PitchCorrection, string> = { halve: 'Halved', double: 'Doubled', unvoice: 'Removed' };
const NOT_ANALYSED = ' To have this channel analysed, give it a speaker under "channels" in intona.json.';

/** Writes a correction of a grid's F0, as a step in the grid's undo order. Says what was done. */
export async function correctPitch(
  ask: Ask,
  undoOrder: UndoOrder,
  params: SoundQuery & { uri: string; correction: PitchCorrection },
): Promise<string> {
  const { uri, before, after, pointCount, isAnalysed } = await ask('correctPitch', params);
  const path = vscode.Uri.parse(uri).fsPath;
  const write = async (expected: string | undefined, wanted: string | undefined): Promise<void> => {
    await exchange(path, expected, wanted);
    await ask('pitchFileChanged', { uri: params.uri });
    announceSources(params.uri);
  };
  const done = `${DONE[params.correction]} ${countOf(pointCount, 'point')} of F0, and saved ${basename(path)}.${isAnalysed ? '' : NOT_ANALYSED}`;
  const undone =
    before === undefined
      ? `Removed ${basename(path)}: F0 is as it was.`
      : `Undid the last correction in ${basename(path)}.`;
  await write(before, after);
  undoOrder.addOuter({
    bytes: (before?.length ?? 0) + after.length,
    revert: (direction) =>
      direction === 'undo' ? write(after, before).then(() => undone) : write(before, after).then(() => done),
  });
  return done;
}

/** Replaces a file's content, in base64, only if it is still `expected`. Undefined stands for no file. */
async function exchange(
  path: string,
  expected: string | undefined,
  wanted: string | undefined,
): Promise<void> {
  const found = await readFile(path, 'base64').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  const isBeingEdited = vscode.workspace.textDocuments.some(
    ({ fileName, isDirty }) => isDirty && fileName === path,
  );
  if (found !== expected || isBeingEdited)
    throw new Error(`${basename(path)} has been changed elsewhere, so it was left as it is.`);
  if (wanted === undefined) await rm(path);
  else replaceFile(path, Buffer.from(wanted, 'base64'));
}
