import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { GridChange } from '../../../server/src/protocol/grid-change';
import type { Place } from '../../../server/src/protocol/place';
import type { TextRange, TimelineGrid } from '../../../server/src/protocol/timeline';
import type { Selection, TimelineHost, TimelineReader } from '../../webview/shared/calls';
import { showError } from '../commands';
import { gridFor } from '../conversion/tabs';
import { correctPitch } from './corrections';
import { applyFix, fixesOf } from './fixes';
import { openTimeline } from './open';
import type { Ask } from './server';
import { onDidChangeSources } from './sources';
import { pickTierCommand } from './tier-menu';
import { LONG_TEXT, type Start, type Surroundings, TimelinePage } from './timeline-page';
import { UndoOrder } from './undo-order';

/** Typing in the text is followed after this pause. */
const FOLLOW_DELAY_MS = 60;
/** The server is told of the trust by another listener, and should hear first. */
const TRUST_DELAY_MS = 500;
const MOST_ECHOES = 20;

/** One open timeline: keeps its page in step with the document, and turns its gestures into edits. */
export class TimelineSession extends TimelinePage {
  private readonly timers = new Map<() => Promise<void>, NodeJS.Timeout>();
  private shownVersion?: number;
  private firstGrid?: Promise<TimelineGrid | undefined>;
  private sendingGrid = Promise.resolve();
  /** The text selections that we made last, which must not come back as the user's. */
  private echoes: vscode.Selection[] = [];

  constructor(
    readonly document: vscode.TextDocument,
    panel: vscode.WebviewPanel,
    surroundings: Surroundings,
    start: Start,
  ) {
    super(panel, surroundings, {
      ...start,
      isLong: document.offsetAt(new vscode.Position(document.lineCount, 0)) >= LONG_TEXT,
    });
    this.serve(surroundings.client);
    // The grid is read and sent over while the page loads.
    this.firstGrid = this.ask('grid', { uri: this.uri }).catch(() => undefined);
    const listeners = this.listen();
    panel.onDidDispose(() => {
      for (const listener of listeners) listener.dispose();
      for (const timer of this.timers.values()) clearTimeout(timer);
    });
  }

  private serve(client: BaseLanguageClient): void {
    const { uri, ask } = this;
    const undoOrder = UndoOrder.of(this.document);
    this.page.serve<Omit<TimelineHost, keyof TimelineReader>>({
      vocabulary: (query) => ask('vocabulary', { ...query, uri }),
      edit: ({ version, changes, typing }) => {
        const edit = (): Promise<void> => this.edit(version, changes);
        return (typing ? undoOrder.addTyped(typing, edit) : edit()).finally(this.sendGrid);
      },
      // VS Code undoes in whichever editor is active.
      undoTyping: ({ typing }) =>
        this.panel.active ? undoOrder.undoTyping(typing).finally(this.sendGrid) : undefined,
      revert: async ({ direction }) => {
        await this.activate();
        return undoOrder.step(direction).finally(this.sendGrid);
      },
      pickTierCommand: async ({ tierName }) => {
        const picked = await pickTierCommand(tierName);
        // The prompt may give the keys back to the page's frame, and not to the page.
        if (this.panel.active) this.panel.reveal();
        return picked ?? null;
      },
      changeTier: async (request) => {
        const { version } = this.document;
        const changes = await ask('planTier', { ...request, uri });
        await this.edit(version, changes).finally(this.sendGrid);
        return changes.find((change) => change.kind === 'addTier')?.at ?? null;
      },
      openNextGrid: async ({ direction }) => {
        const next = await ask('nextGrid', { uri, direction });
        const options = { viewColumn: this.panel.viewColumn, preview: true };
        if (next) openTimeline(next, options).catch(showError);
        return next !== null;
      },
      save: async () => void (await this.document.save()),
      selected: ({ selection, item }) => this.followPage(selection, item),
      showText: async ({ offset }) => {
        const viewColumn = this.textEditors.at(0)?.viewColumn ?? vscode.ViewColumn.Beside;
        await vscode.window.showTextDocument(this.document, {
          viewColumn,
          selection: this.rangeOf({ from: offset, to: offset }),
        });
      },
      fixesOf: async (flag) => (await fixesOf(client, this.document, flag)).map(({ title }) => title),
      applyFix: ({ flag, title }) => applyFix(client, this.document, flag, title).finally(this.sendGrid),
      correctPitch: (params) => correctPitch(ask, undoOrder, { ...params, uri }),
      run: async ({ command, selection, channel }) => {
        const place = { ...selection, uri, channel };
        const [name, ...args] = {
          praat: ['openInPraat', place],
          figure: ['showChart', 'f0', place],
          neighbours: ['showChart', 'neighbours', place],
          new: ['newTextGrid', vscode.Uri.parse(uri)],
        }[command];
        await vscode.commands.executeCommand(`intona.${name}`, ...args);
      },
    });
  }

  private listen(): vscode.Disposable[] {
    const { document } = this;
    return [
      onDidChangeSources(
        () => this.uri,
        () => this.later(this.sendSources, 0),
      ),
      vscode.workspace.onDidChangeTextDocument(
        (event) => event.document === document && this.later(this.sendGrid, FOLLOW_DELAY_MS),
      ),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.later(this.sendSources, TRUST_DELAY_MS)),
      vscode.languages.onDidChangeDiagnostics(
        ({ uris }) => uris.some((uri) => uri.toString() === this.uri) && this.later(this.sendFlags, 0),
      ),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('intona.timeline') && this.sendSettings(),
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections: [selection], kind }) => {
        // An edit or an undo made here moves the text cursor too, and has no kind.
        if (textEditor.document !== document || (this.panel.active && kind === undefined)) return;
        if (this.echoes.some((echo) => echo.isEqual(selection))) return;
        this.echoes = [];
        this.followText(selection).catch(showError);
      }),
    ];
  }

  /** VS Code notices a click in a page only after a while. */
  private async activate(): Promise<void> {
    const { panel } = this;
    if (panel.active) return;
    await new Promise<void>((resolve) => {
      const listener = panel.onDidChangeViewState(() => panel.active && resolve(void listener.dispose()));
      panel.reveal();
    });
  }

  private later(send: () => Promise<void>, delayMs: number): void {
    clearTimeout(this.timers.get(send));
    this.timers.set(
      send,
      setTimeout(() => void (this.isReady && send().catch(showError)), delayMs),
    );
  }

  protected override async fill(): Promise<void> {
    this.shownVersion = undefined;
    await super.fill();
    if (this.firstStretch) {
      await this.page.call('atRest', {});
      this.firstStretch = this.shownVersion = undefined;
      await this.sendGrid();
    }
    await this.sendFlags();
  }

  protected override sendFirstGrid(): Promise<void> {
    return this.firstStretch ? super.sendFirstGrid() : this.sendGrid();
  }

  private readonly sendFlags = async (): Promise<void> => {
    this.page.tell('showFlags', await this.ask('flags', { uri: this.uri }));
  };

  /** One at a time, because each answer builds on the one before. */
  private readonly sendGrid = (): Promise<void> => {
    const send = async (): Promise<void> => {
      const { document, shownVersion: since } = this;
      if (since === document.version) return;
      const first = await this.firstGrid;
      this.firstGrid = undefined;
      const grid =
        first?.version === document.version ? first : await this.ask('grid', { uri: this.uri, since });
      // The page has loaded anew meanwhile, and needs it all.
      if (since !== this.shownVersion) return send();
      this.shownVersion = grid.version;
      this.page.tell('showGrid', grid);
      if (grid.version >= document.version) return;
      // A gesture that waits for this answer would be refused on an older version.
      if (grid.version !== since) return send();
      this.later(this.sendGrid, FOLLOW_DELAY_MS);
    };
    return (this.sendingGrid = this.sendingGrid.then(send, send));
  };

  /** One workspace edit, and so one undo step. */
  private async edit(version: number, changes: GridChange[]): Promise<void> {
    const edit = new vscode.WorkspaceEdit();
    for (const change of await this.ask('edit', { uri: this.uri, version, changes })) {
      edit.replace(this.document.uri, this.rangeOf(change), change.text);
    }
    if (this.document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
      throw new Error('Nothing was edited: the text changed at the same moment, or is read-only.');
    }
  }

  async followText(selection: vscode.Selection): Promise<void> {
    const place = await placeOfText(this.ask, this.document, selection);
    if (place) this.select(place);
  }

  private async followPage(selection: Selection, item: number | undefined): Promise<void> {
    this.place = { ...selection, uri: this.uri };
    // A first stretch numbers its items from its own start.
    if (this.firstStretch) return;
    if (selection.tier === undefined || item === undefined || this.textEditors.length === 0) return;
    const label = await this.ask('labelRange', { uri: this.uri, tier: selection.tier, item });
    if (!label) return;
    const { start, end } = this.rangeOf(label);
    const echo = new vscode.Selection(start, end);
    this.echoes = [...this.echoes.slice(-MOST_ECHOES), echo];
    for (const editor of this.textEditors) {
      editor.selection = echo;
      editor.revealRange(echo, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private get textEditors(): vscode.TextEditor[] {
    return vscode.window.visibleTextEditors.filter(({ document }) => document === this.document);
  }

  private rangeOf({ from, to }: TextRange): vscode.Range {
    return new vscode.Range(this.document.positionAt(from), this.document.positionAt(to));
  }
}

export function placeOfText(
  ask: Ask,
  document: vscode.TextDocument,
  { start, end }: vscode.Range,
): Promise<Place | null> {
  return ask('placeAt', {
    uri: gridFor(document.uri).toString(),
    from: document.offsetAt(start),
    to: document.offsetAt(end),
  });
}
