import * as vscode from 'vscode';
import { clamp } from '../../../server/src/base/numbers';
import { countOf } from '../../../server/src/base/units';
import type { Place } from '../../../server/src/protocol/place';

/** A tree view slows down with many more rows than this. */
const PAGE_SIZE = 500;
const MORE = Symbol('the row that shows another page');

type ListAction = 'next' | 'previous' | 'open' | 'play' | 'plot' | 'more';

/** A side-bar list of places that is worked by keyboard. The text editor follows its selection. */
export class PlaceList<Row extends Place> implements vscode.TreeDataProvider<Row | typeof MORE> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row | typeof MORE>;
  rows: readonly Row[] = [];
  private shownCount = PAGE_SIZE;
  private selected?: Row;

  constructor(
    private readonly id: string,
    private readonly draw: (row: Row) => vscode.TreeItem,
    context: vscode.ExtensionContext,
    /** For a list that is reloaded: what a row and its successor have in common. */
    private readonly keyOf?: (row: Row) => string,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
    this.view.onDidChangeSelection(({ selection: [row] }) => {
      if (row && row !== MORE) this.selected = row;
    });
    context.subscriptions.push(
      this.view,
      vscode.commands.registerCommand(`${id}.act`, (action: ListAction) => this.act(action)),
    );
  }

  /** The selected row, while it is in the list. */
  get current(): Row | undefined {
    return this.selected && this.rows[this.indexOf(this.selected)];
  }

  indexOf(row: Row): number {
    const key = this.keyOf?.(row);
    return this.rows.findIndex((each) => each === row || (key !== undefined && this.keyOf?.(each) === key));
  }

  setRows(rows: readonly Row[]): void {
    const isSame = this.keyOf && JSON.stringify(rows) === JSON.stringify(this.rows);
    if (isSame) return;
    this.rows = rows;
    this.shownCount = Math.max(PAGE_SIZE, Math.min(this.shownCount, rows.length));
    this.changed.fire();
  }

  /** Selects a row and shows its place, leaving the keyboard in the list. */
  async goTo(row: Row | undefined): Promise<void> {
    if (!row) return;
    this.selected = row;
    if (this.indexOf(row) >= this.shownCount) this.showMore();
    await vscode.commands.executeCommand('intona.reveal', row, { preserveFocus: true });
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
    const command = { title: 'Go To', command: 'intona.reveal', arguments: [row, { preserveFocus: true }] };
    return { ...this.draw(row), id: this.keyOf?.(row), command };
  }

  private async act(action: ListAction): Promise<unknown> {
    if (action === 'more') return this.showMore();
    const { current, rows } = this;
    if (action === 'next' || action === 'previous') {
      const index = current ? rows.indexOf(current) + (action === 'next' ? 1 : -1) : 0;
      return this.goTo(rows[clamp(index, 0, rows.length - 1)]);
    }
    const command = { open: 'intona.reveal', play: 'intona.play', plot: 'intona.showF0' }[action];
    return current && vscode.commands.executeCommand(command, current);
  }

  private showMore(): void {
    this.shownCount += PAGE_SIZE;
    this.changed.fire();
  }
}

/** "speaker-a/001.TextGrid, 1.25 s". */
export function describePlace({ uri, start }: Place): string {
  const position = /\.melody$/i.test(uri) ? `line ${start + 1}` : `${start.toFixed(2)} s`;
  return `${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}, ${position}`;
}
