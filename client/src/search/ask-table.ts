import * as vscode from 'vscode';
import type { SearchRequests } from '../../../server/src/protocol/search';

export type TableChoice = Omit<SearchRequests['intona/export']['params'], 'query'>;

const TABLES: readonly (vscode.QuickPickItem & { choice: Omit<TableChoice, 'uri'> })[] = [
  {
    label: 'Intervals with F0',
    detail:
      'A row each: labels, context, durations, F0 in Hz and semitones, 10 time-normalised points, melody code',
    choice: {},
  },
  {
    label: 'Intervals with F0 and model scores',
    detail: 'Also what the trained models expect, and how suspect each label is',
    choice: { withScores: true },
  },
  { label: 'Labels and times only', detail: 'No recording is read', choice: { withF0: false } },
  {
    label: 'Contours',
    detail: 'A long table with 20 F0 points each, as Contour Clustering reads it',
    choice: { table: 'contours' },
  },
];

export async function askTable(title: string): Promise<TableChoice | undefined> {
  const picked = await vscode.window.showQuickPick(TABLES, { title });
  const uri = picked && (await askCsvFile(title, picked.choice.table ?? 'intervals'));
  return picked && uri ? { ...picked.choice, uri } : undefined;
}

export async function askCsvFile(title: string, stem: string): Promise<string | undefined> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, `${stem}.csv`);
  return (await vscode.window.showSaveDialog({ title, filters: { CSV: ['csv'] }, defaultUri }))?.toString();
}
