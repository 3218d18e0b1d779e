import { statSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../../../server/src/protocol/place';
import type { PageState, TimelineHost, TimelineReader } from '../../webview/shared/calls';
import { documentFor } from '../conversion/binary-files';
import { VIEW_TYPE } from './open';
import { LOADING, LONG_TEXT, type Surroundings, TimelinePage } from './timeline-page';

/** VS Code keeps a larger file's text from extensions. */
const MOST_BYTES = 50 * 2 ** 20;

/**
 * VS Code loads a grid's whole text before it starts a timeline. For a long grid, this panel shows and plays the file
 * meanwhile. It edits nothing, so unsaved changes, undo and backups remain the text document's alone.
 */
export class FirstLook extends TimelinePage {
  static isNeededFor(uri: string): boolean {
    const { scheme, fsPath } = vscode.Uri.parse(uri);
    if (scheme !== 'file' || vscode.workspace.textDocuments.some(({ fileName }) => fileName === fsPath))
      return false;
    const { size = 0 } = statSync(fsPath, { throwIfNoEntry: false }) ?? {};
    return size >= LONG_TEXT && size <= MOST_BYTES;
  }

  /** @param openReal Opens the timeline that takes this one's place. */
  constructor(
    place: Place,
    surroundings: Surroundings,
    private readonly openReal: (state: PageState | undefined) => Promise<void>,
  ) {
    const title = basename(vscode.Uri.parse(place.uri).path);
    const options = { retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel(
      `${VIEW_TYPE}.firstLook`,
      title,
      vscode.ViewColumn.Active,
      options,
    );
    super(panel, surroundings, { ...place, isLong: true });
    const refuse = (): never => {
      throw new Error(LOADING);
    };
    this.page.serve<Omit<TimelineHost, keyof TimelineReader>>({
      selected: ({ selection }) => void (this.place = { ...selection, uri: this.uri }),
      vocabulary: () => [],
      fixesOf: () => [],
      save: () => undefined,
      undoTyping: () => undefined,
      edit: refuse,
      revert: refuse,
      pickTierCommand: refuse,
      changeTier: refuse,
      openNextGrid: refuse,
      showText: refuse,
      applyFix: refuse,
      correctPitch: refuse,
      run: refuse,
    });
  }

  /** A page that is closed answers no more, which ends this. */
  protected override async fill(): Promise<void> {
    let state: PageState | undefined;
    try {
      await super.fill();
      await this.page.call('atRest', {});
      await vscode.workspace.openTextDocument(documentFor(vscode.Uri.parse(this.uri)));
      // A tab that opened now would cover whatever the person has turned to.
      do state = await this.page.call('atRest', {});
      while (await this.waitUntilVisible());
    } finally {
      await this.openReal(state).finally(() => void this.panel.dispose());
    }
  }

  /** Gives whether it had to wait. */
  private async waitUntilVisible(): Promise<boolean> {
    if (this.panel.visible) return false;
    await new Promise((resolve) => this.panel.onDidChangeViewState(resolve));
    return true;
  }
}
