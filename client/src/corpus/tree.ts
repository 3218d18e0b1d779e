import * as vscode from 'vscode';
import type { Overview } from '../../../server/src/protocol/overview';
import { overviewRows, type Row } from './rows';

/** `id` lets VS Code keep a row expanded while its counts change. A row that gains children needs a new one to open. */
interface Node extends Row {
  readonly id: string;
}

export class CorpusTree implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private rows: readonly Row[] = [];

  show(overview: Overview): void {
    const rows = overviewRows(overview);
    if (JSON.stringify(rows) === JSON.stringify(this.rows)) return;
    this.rows = rows;
    this.changed.fire();
  }

  getChildren(parent?: Node): Node[] {
    return (parent ? (parent.children ?? []) : this.rows).map((row, index, rows) => {
      const place = rows.slice(0, parent ? 0 : index).filter(({ icon }) => icon === row.icon).length;
      const id = parent ? `${parent.id}/${index} ${row.label}` : `${row.icon} ${place} ${!!row.children}`;
      return { ...row, id };
    });
  }

  getTreeItem(node: Node): vscode.TreeItem {
    const { id, label, description, icon, uri, rule, inference, habit, children, isExpanded } = node;
    if (uri) {
      const resourceUri = vscode.Uri.parse(uri);
      const command = { title: 'Open', command: 'intona.corpus.openFile', arguments: [resourceUri, rule] };
      return { id, resourceUri, description: true, command };
    }
    const click = inference ? 'intona.corpus.correct' : habit && 'intona.review.openHabit';
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    return {
      id,
      label,
      description,
      tooltip: [label, description, inference && 'Click to correct it.'].filter(Boolean).join('\n'),
      iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
      collapsibleState: children ? (isExpanded ? Expanded : Collapsed) : None,
      contextValue: rule ? 'rule' : habit ? 'habit' : inference && 'inference',
      command: click && { title: label, command: click, arguments: [node] },
    };
  }
}
