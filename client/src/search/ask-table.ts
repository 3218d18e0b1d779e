import * as vscode from 'vscode';
import type { FrameGrid, SearchRequests } from '../../../server/src/protocol/search';

export type TableChoice = Omit<SearchRequests['intona/export']['params'], 'query'>;

const TABLES: readonly (vscode.QuickPickItem & { choice: Omit<TableChoice, 'uri'> })[] = [
  {
    label: 'Intervals with F0',
    detail:
      'A row each: labels, context, durations, F0 in Hz and semitones, 10 time-normalised points, melody code',
    choice: {},
  },
  {
    label: 'Intervals with F0, its timing and intensity',
    detail: "Also F0 against the speaker's own, and peak and valley against the syllable and the vowel",
    choice: { withProsody: true },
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
  { label: 'Speech rate and pauses by file', choice: { table: 'files' } },
  { label: 'Speech rate and pauses by speaker', choice: { table: 'speakers' } },
  {
    label: 'Phone durations in frames',
    detail: "A row for each file, whose durations sum to its spectrogram's length",
    choice: { table: 'durations' },
  },
];

const FRAMINGS = [
  {
    label: 'Centred frames',
    description: 'librosa, torchaudio, FastSpeech 2',
    framing: 'centred',
    usual: [22050, 256],
  },
  { label: 'Padded frames', description: 'HiFi-GAN, VITS', framing: 'padded', usual: [22050, 256] },
  { label: 'Snipped frames', description: 'Kaldi, HTK', framing: 'snipped', usual: [16000, 160, 400] },
] as const;

export async function askTable(title: string): Promise<TableChoice | undefined> {
  const picked = await vscode.window.showQuickPick(TABLES, { title });
  if (!picked) return undefined;
  const { table = 'intervals' } = picked.choice;
  const frames = table === 'durations' ? await askFrames(title) : undefined;
  const uri = (frames || table !== 'durations') && (await askCsvFile(title, table));
  return uri ? { ...picked.choice, frames, uri } : undefined;
}

async function askFrames(title: string): Promise<FrameGrid | undefined> {
  const picked = await vscode.window.showQuickPick(FRAMINGS, {
    title,
    placeHolder: 'How is the spectrogram made?',
  });
  if (!picked) return undefined;
  const { framing, usual } = picked;
  const numbersIn = (text: string): number[] => text.match(/\d+/g)?.map(Number) ?? [];
  const answer = await vscode.window.showInputBox({
    title,
    prompt: `The sampling rate in Hz, and the hop${usual.length > 2 ? ' and the window' : ''} in samples`,
    value: usual.join(', '),
    validateInput: (text) =>
      numbersIn(text).length === usual.length ? '' : `Give ${usual.length} whole numbers.`,
  });
  if (!answer) return undefined;
  const [rate, hop, window] = numbersIn(answer);
  return { framing, rate, hop, window };
}

export async function askCsvFile(title: string, stem: string): Promise<string | undefined> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, `${stem}.csv`);
  return (await vscode.window.showSaveDialog({ title, filters: { CSV: ['csv'] }, defaultUri }))?.toString();
}
