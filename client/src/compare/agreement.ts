import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { escapeMarkdown } from '../../../server/src/base/markdown';
import { cellTexts, type Table } from '../../../server/src/base/table';
import {
  type AgreementOptions,
  type AgreementRequests,
  DEFAULT_TOLERANCE_SEC,
  type DisagreementHit,
} from '../../../server/src/protocol/agreement';
import type { ItemRef, Queued } from '../../../server/src/protocol/review';
import { request } from '../requests';
import { startReview } from '../review';
import { type Choice, keepingSaved, type QueueSource } from '../review/source';
import { pickGrid } from './differences';
import type { Pages } from './pages';

/** Options that a key binding or a task gives, in place of the questions. */
export type AgreementWish = Partial<AgreementOptions>;
type Report = AgreementRequests['intona/agreement']['result'];

/** More come in as these are settled. */
const MOST_ITEMS = 500;
const MOST_NOTES = 50;

/** Shows two annotators' figures, and puts their disagreements in the review queue. */
export async function measureAgreement(
  client: BaseLanguageClient,
  pages: Pages,
  given: vscode.Uri[],
  wish?: AgreementWish,
): Promise<void> {
  const a = given[0] ?? (await askForFirst());
  const isFolder = a && ((await vscode.workspace.fs.stat(a)).type & vscode.FileType.Directory) > 0;
  const b = a && (given[1] ?? (await pickGrid('Annotator B', a, isFolder)));
  if (!b) return;
  const tolerance = wish ? (wish.tolerance ?? DEFAULT_TOLERANCE_SEC) : await askForTolerance();
  if (tolerance === undefined) return;

  const source = new Disagreements(client, a, b, { ...wish, tolerance });
  const measure = (): Thenable<Report> =>
    vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: 'Measuring agreement', cancellable: true },
      (_, token) => source.load(token),
    );
  let report = await measure();
  if (!wish && report.unitTiers.length > 0) {
    const choices = [
      { label: 'By time', description: 'only what at least one side marked counts', per: undefined },
      ...report.unitTiers.map((per) => ({
        label: `Per interval of "${per}"`,
        description: 'one that neither marked counts as agreement',
        per,
      })),
    ];
    const choice = await vscode.window.showQuickPick(choices, { title: 'Compare the Points' });
    if (!choice) return;
    source.options.per = choice.per;
    report = await measure();
  }
  await startReview(source);
  // The page keeps the figures from before any disagreement was settled.
  await vscode.commands.executeCommand(
    'markdown.showPreviewToSide',
    pages.put('/Agreement.md', pageOf(report, a, b)),
  );
  await vscode.commands.executeCommand('intona.review.focus');
}

class Disagreements implements QueueSource<Queued<DisagreementHit>> {
  readonly kind = 'disagreements';

  constructor(
    private readonly client: BaseLanguageClient,
    private readonly a: vscode.Uri,
    private readonly b: vscode.Uri,
    readonly options: AgreementOptions,
  ) {}

  load(token?: vscode.CancellationToken): Promise<Report> {
    const params = { a: this.a.toString(), b: this.b.toString(), options: this.options, limit: MOST_ITEMS };
    return request(this.client, 'intona/agreement', params, token);
  }

  whenEmpty(): string {
    return 'A and B agree in all that was compared.';
  }

  async decide({ uri, uriB, id }: Queued<DisagreementHit>, choice: Choice): Promise<boolean> {
    const params = { uri, uriB, id, side: choice === 'first' ? 'a' : 'b', options: this.options } as const;
    await keepingSaved(() => request(this.client, 'intona/agreement/take', params));
    return true;
  }

  skip({ uri, id }: ItemRef): Promise<unknown> {
    return request(this.client, 'intona/agreement/skip', { uri, id });
  }

  undo(): Promise<ItemRef> {
    return keepingSaved(() => request(this.client, 'intona/agreement/undo', null));
  }
}

async function askForFirst(): Promise<vscode.Uri | undefined> {
  const what = await vscode.window.showQuickPick(['Two grids', 'Two folders'], {
    title: 'Measure the Agreement Of',
  });
  return what
    ? pickGrid('Annotator A', vscode.window.activeTextEditor?.document.uri, what === 'Two folders')
    : undefined;
}

async function askForTolerance(): Promise<number | undefined> {
  const secondsOf = (text: string): number =>
    Number(
      text
        .replace(/ms\s*$/, '')
        .replace(',', '.')
        .trim() || NaN,
    ) / 1000;
  const typed = await vscode.window.showInputBox({
    title: 'Tolerance',
    prompt: 'By how many milliseconds may two boundaries differ and still agree?',
    value: String(1000 * DEFAULT_TOLERANCE_SEC),
    validateInput: (text) =>
      secondsOf(text) >= 0 && secondsOf(text) <= 1 ? undefined : 'Give a number from 0 to 1000.',
  });
  return typed === undefined ? undefined : secondsOf(typed);
}

function pageOf({ tables, notes }: Report, a: vscode.Uri, b: vscode.Uri): string {
  const [nameA, nameB] = [a, b].map((uri) => escapeMarkdown(vscode.workspace.asRelativePath(uri)));
  const shownNotes =
    notes.length > MOST_NOTES
      ? [...notes.slice(0, MOST_NOTES), `And ${notes.length - MOST_NOTES} more.`]
      : notes;
  return [
    '# Agreement',
    `A is ${nameA}, and B is ${nameB}. In the review queue, **Take A** changes the grid of B, and **Take B** that of A.`,
    ...tables.map(markdownTable),
    shownNotes.map((note) => `- ${escapeMarkdown(note)}`).join('\n'),
  ].join('\n\n');
}

function markdownTable(table: Table): string {
  const [head, ...rows] = cellTexts(table).map((row) => `| ${row.map(escapeMarkdown).join(' | ')} |`);
  const rule = `| --- |${' ---: |'.repeat(table.columns.length - 1)}`;
  return [
    `## ${escapeMarkdown(table.title)}`,
    '',
    head,
    rule,
    ...rows,
    '',
    escapeMarkdown(table.note ?? ''),
  ].join('\n');
}
