import * as vscode from 'vscode';
import { clamp } from '../../../server/src/base/numbers';
import { countOf } from '../../../server/src/base/units';
import type { Place } from '../../../server/src/protocol/place';

/** A tree view slows down with many more rows than this. */
const PAGE_SIZE = 500;
const MORE = Symbol('the row that shows another page');

type ListAction = 'next' | 'previous' | 'open' | 'play' | 'plot' | 'more' | 'show';

/** A side-bar list of places that is worked by keyboard. The text editor follows its selection. */
export class PlaceList<Row extends Place> implements vscode.TreeDataProvider<Row | typeof MORE> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row | typeof MORE>;
  rows: readonly Row[] = [];
  private shownCount = PAGE_SIZE;
  private selected?: Row;
  /** The rows after the selected one when that left the list, such as by a correction in the text. */
  private following: readonly Row[] = [];

  constructor(
    private readonly id: string,
    private readonly draw: (row: Row) => vscode.TreeItem,
    context: vscode.ExtensionContext,
    /** For a list that is reloaded: what a row and its successor have in common. */
    private readonly keyOf?: (row: Row) => string,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
    this.view.onDidChangeSelection(({ selection: [row] }) => {
      if (row) this.selected = row === MORE ? undefined : row;
    });
    context.subscriptions.push(
      this.view,
      vscode.commands.registerCommand(`${id}.act`, (action: ListAction, row?: Row) => this.act(action, row)),
    );
  }

  /** The selected row, while it is in the list. */
  get current(): Row | undefined {
    return this.selected && this.rows[this.indexOf(this.selected)];
  }

  /** Where to go on: the selected row or, once that has gone, the one that came after it. */
  get place(): Row | undefined {
    return this.current ?? this.firstOf(this.following) ?? this.rows[0];
  }

  /** The row that the keyboard is on. VS Code tells extensions only of the selection, so that is moved there. */
  async outlined(): Promise<Row | undefined> {
    await vscode.commands.executeCommand('list.select');
    return this.current;
  }

  /** The first of some earlier rows that is still in the list. */
  firstOf(rows: readonly Row[]): Row | undefined {
    const listed = new Map(this.rows.map((row) => [this.keyOf?.(row) ?? row, row]));
    return rows.map((row) => listed.get(this.keyOf?.(row) ?? row)).find(Boolean);
  }

  indexOf(row: Row): number {
    const key = this.keyOf?.(row);
    return this.rows.findIndex((each) => each === row || (key !== undefined && this.keyOf?.(each) === key));
  }

  setRows(rows: readonly Row[]): void {
    const isSame = this.keyOf && JSON.stringify(rows) === JSON.stringify(this.rows);
    if (isSame) return;
    if (this.current) this.following = this.rows.slice(this.indexOf(this.current) + 1);
    this.rows = rows;
    this.shownCount = Math.max(PAGE_SIZE, Math.min(this.shownCount, rows.length));
    this.changed.fire();
  }

  /** Selects a row and shows its place, leaving the keyboard in the list. */
  async goTo(row: Row | undefined, onShown?: () => void): Promise<void> {
    if (!row) return;
    this.selected = row;
    if (this.indexOf(row) >= this.shownCount) this.showMore();
    await vscode.commands.executeCommand('intona.reveal', row, { preserveFocus: true });
    onShown?.();
    if (this.current) await this.view.reveal(this.current, { focus: true });
  }

  getChildren(parent?: Row | typeof MORE): (Row | typeof MORE)[] {
    if (parent) return [];
    const shown = this.rows.slice(0, this.shownCount);
    return shown.length < this.rows.length ? [...shown, MORE] : shown;
  }

  getParent(): undefined {
    return undefined;
  }

  getTreeItem(row: Row | typeof MORE): vscode.TreeItem {
    if (row === MORE) {
      return {
        label: `Show more (${countOf(this.rows.length - this.shownCount, 'row')} left)`,
        iconPath: new vscode.ThemeIcon('ellipsis'),
        command: { title: 'Show More', command: `${this.id}.act`, arguments: ['more'] },
      };
    }
    const command = { title: 'Go To', command: `${this.id}.act`, arguments: ['show', row] };
    return { ...this.draw(row), id: this.keyOf?.(row), command };
  }

  private async act(action: ListAction, row?: Row): Promise<unknown> {
    if (action === 'more') return this.showMore();
    const { current, rows, place } = this;
    if (action === 'show') {
      // A click can arrive after a key has moved on.
      const isCurrent = row && current && this.indexOf(row) === this.indexOf(current);
      return isCurrent && vscode.commands.executeCommand('intona.reveal', current, { preserveFocus: true });
    }
    if (action === 'next' || action === 'previous') {
      const step = action === 'previous' ? -1 : current ? 1 : 0;
      return place && this.goTo(rows[clamp(rows.indexOf(place) + step, 0, rows.length - 1)]);
    }
    const command = { open: 'intona.reveal', play: 'intona.play', plot: 'intona.showF0' }[action];
    const outlined = await this.outlined();
    return outlined && vscode.commands.executeCommand(command, outlined);
  }

  private showMore(): void {
    this.shownCount += PAGE_SIZE;
    this.changed.fire();
  }
}

/** "speaker-a/001.TextGrid, 1.25 s". */
export function describePlace(place: Place): string {
  return `${vscode.workspace.asRelativePath(vscode.Uri.parse(place.uri))}, ${describeTime(place)}`;
}

export function describeTime({ uri, start }: Place): string {
  return /\.melody$/i.test(uri) ? `line ${start + 1}` : `${start.toFixed(2)} s`;
}
