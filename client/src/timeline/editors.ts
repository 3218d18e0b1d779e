import * as vscode from 'vscode';
import type { Place } from '../../../server/src/protocol/place';
import { gridFor } from '../conversion/tabs';
import { FirstLook } from './first-look';
import { openTimeline, VIEW_TYPE } from './open';
import { askerOf } from './server';
import { placeOfText, TimelineSession } from './session';
import type { Start, Surroundings } from './timeline-page';

/** The open timelines. Each is a custom editor of the grid's own text document. */
export class TimelineEditors implements vscode.CustomTextEditorProvider {
  private readonly sessions = new Set<TimelineSession>();
  /** Where the timeline that is being opened should start. */
  private opening?: Start;
  private readonly firstLooks = new Map<string, FirstLook>();
  /** The editor group in which "Show F0" last put a timeline. */
  private sideColumn?: vscode.ViewColumn;

  constructor(private readonly surroundings: Surroundings) {}

  register(): vscode.Disposable {
    // A page that is kept also keeps the browser's permission to make sound.
    const options = {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    };
    return vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, options);
  }

  resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const uri = gridFor(document.uri).toString();
    const start = this.opening?.uri === uri ? this.opening : { uri, start: 0, end: 0 };
    const session = new TimelineSession(document, panel, this.surroundings, start);
    this.sessions.add(session);
    panel.onDidDispose(() => this.sessions.delete(session));
  }

  /** What is selected in the active timeline or grid text. Outside every tier, that is the cursor at 0 s. */
  async currentPlace(): Promise<Place | undefined> {
    const active = [...this.sessions, ...this.firstLooks.values()].find(({ panel }) => panel.active);
    if (active) return active.place;
    const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(showsGrid);
    if (!editor) return [...this.sessions].find(({ panel }) => panel.visible)?.place;
    const place = await placeOfText(askerOf(this.surroundings.client), editor.document, editor.selection);
    return place ?? { uri: gridFor(editor.document.uri).toString(), start: 0, end: 0 };
  }

  /** Shows a place beside the text. The focus stays where it is. */
  async showBeside(place: Place): Promise<void> {
    if (this.selectInOpen(place).some(({ panel }) => panel.visible)) return;
    // VS Code activates a group that is named by its number, and the next file would then open over the timeline.
    const nextColumn = vscode.window.tabGroups.activeTabGroup.viewColumn + 1;
    const column = this.companion?.panel.viewColumn ?? nextColumn;
    const viewColumn = column === nextColumn ? vscode.ViewColumn.Beside : column;
    await this.open(place, { viewColumn, preserveFocus: true, preview: true });
    this.sideColumn = this.sessionsOf(place).find(({ panel }) => panel.visible)?.panel.viewColumn;
  }

  /** Like a preview, the timeline beside the text moves on to each grid that the text does. */
  async follow(editor: vscode.TextEditor | undefined): Promise<void> {
    const { companion } = this;
    const isOn = vscode.workspace.getConfiguration('intona.timeline').get('followText', true);
    if (
      !isOn ||
      !companion ||
      !editor ||
      !showsGrid(editor) ||
      gridFor(editor.document.uri).scheme !== 'file'
    )
      return;
    if (editor.document === companion.document || editor.viewColumn === this.sideColumn) return;
    const place = { uri: gridFor(editor.document.uri).toString(), start: 0, end: 0 };
    await this.showBeside(place);
    // Only now, because a jump to a file sets its cursor after showing it.
    await Promise.all(this.sessionsOf(place).map((session) => session.followText(editor.selection)));
  }

  async openInstead(place: Place): Promise<void> {
    if (place.end > 0) this.selectInOpen(place);
    const uri = vscode.Uri.parse(place.uri).toString();
    const waiting = this.firstLooks.get(uri);
    if (waiting) {
      waiting.select(place);
      waiting.panel.reveal();
    } else if (FirstLook.isNeededFor(uri)) this.openAfterFirstLook({ ...place, uri });
    else await this.open(place);
  }

  private openAfterFirstLook(place: Place): void {
    const look: FirstLook = new FirstLook(place, this.surroundings, (state) =>
      this.open(
        { ...place, state },
        { viewColumn: look.panel.viewColumn, preserveFocus: !look.panel.active },
      ),
    );
    this.firstLooks.set(place.uri, look);
    look.panel.onDidDispose(() => this.firstLooks.delete(place.uri));
  }

  private async open(place: Start, options?: vscode.TextDocumentShowOptions): Promise<void> {
    const opening = (this.opening = { ...place, uri: vscode.Uri.parse(place.uri).toString() });
    await openTimeline(place.uri, options);
    if (this.opening === opening) this.opening = undefined;
  }

  private sessionsOf({ uri }: Place): TimelineSession[] {
    return [...this.sessions].filter(({ place }) => place.uri === vscode.Uri.parse(uri).toString());
  }

  private selectInOpen(place: Place): TimelineSession[] {
    const sessions = this.sessionsOf(place);
    for (const session of sessions) session.select(place);
    return sessions;
  }

  private get companion(): TimelineSession | undefined {
    return [...this.sessions].find(({ panel }) => panel.visible && panel.viewColumn === this.sideColumn);
  }
}

function showsGrid(editor: vscode.TextEditor | undefined): boolean {
  return ['textgrid', 'elan'].includes(editor?.document.languageId ?? '');
}
