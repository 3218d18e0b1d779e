import { readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { replaceFile } from '../../../server/src/host/replace-file';
import { countOf, type TimeRange } from '../../../server/src/base/units';
import type { CorrectedPitch, PitchCorrection } from '../../../server/src/protocol/timeline';
import type { Ask } from './server';

const DONE: Record<PitchCorrection, string> = { halve: 'Halved', double: 'Doubled', unvoice: 'Removed' };
const MOST_UNDO_STEPS = 20;

/** Writes one grid's F0 corrections, and undoes them. They are in another file, so the grid's own undo cannot. */
export class PitchCorrections {
  private readonly history: CorrectedPitch[] = [];
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ask: Ask,
    private readonly gridUri: string,
  ) {}

  apply(params: TimeRange & { correction: PitchCorrection }): Promise<string> {
    return this.inTurn(async () => {
      const edit = await this.ask('correctPitch', { ...params, uri: this.gridUri });
      const name = await this.exchange(edit.uri, edit.before, edit.after);
      this.history.push(edit);
      if (this.history.length > MOST_UNDO_STEPS) this.history.shift();
      return `${DONE[params.correction]} ${countOf(edit.pointCount, 'point')} of F0, and saved ${name}.`;
    });
  }

  undo(): Promise<string> {
    return this.inTurn(async () => {
      const edit = this.history.at(-1);
      if (!edit) return 'There is no F0 correction to undo.';
      const name = await this.exchange(edit.uri, edit.after, edit.before);
      this.history.pop();
      return edit.before === undefined
        ? `Removed ${name}: F0 is as it was.`
        : `Undid the last correction in ${name}.`;
    });
  }

  private inTurn(action: () => Promise<string>): Promise<string> {
    return (this.turn = this.turn.then(action, action));
  }

  /** Replaces a file's content only if it is still `expected`. Undefined stands for no file. Gives its name. */
  private async exchange(
    uri: string,
    expected: string | undefined,
    wanted: string | undefined,
  ): Promise<string> {
    const path = vscode.Uri.parse(uri).fsPath;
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
    await this.ask('pitchFileChanged', { uri: this.gridUri });
    return basename(path);
  }
}
