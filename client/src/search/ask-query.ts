import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/base/errors';

/** A recent `query` is searched for when its row is picked, and `addition` is added to what has been typed. */
interface Row extends vscode.QuickPickItem {
  readonly query?: string;
  readonly addition?: string;
}

interface QueryPrompt {
  readonly title: string;
  readonly value: string;
  readonly recent: readonly string[];
  /** What an empty query means, where there can be one. */
  readonly whenEmpty?: string;
  /** Rejects with the fault of a bad query. */
  count(query: string, token: vscode.CancellationToken): Promise<string>;
}

const TYPING_PAUSE_MS = 150;
const CONDITIONS: readonly (readonly [addition: string, example: string, meaning: string])[] = [
  ['tier:', 'words', 'on a tier, by its name or role'],
  ['label:', 'ma1', 'the whole label, or a /regular expression/'],
  ['dur>', '200ms', 'also <, <=, >= and ='],
  ['pause-after>', '200ms', 'or pause-before'],
  ['next:', 'sil', 'or prev; next2 is the one after; next.tones is on that tier'],
  ['in.', 'phrases:/x/', 'inside such an interval of another tier'],
  ['has.', 'phones:a', 'holds such an interval or point'],
  ['last.', 'phrases', 'or first: its place in an interval of that tier'],
  ['speaker:', 'B', 'by tier name, speaker tier or folder'],
  ['melody:', '"[b-z] =? [B-Z]"', 'a to z rise, A to Z fall, = is level; or a $name'],
  ['f0-range>', '4st', 'or the mean: f0>200Hz'],
  ['is:', 'speech', 'or pause, or any, which takes blank labels too'],
  ['file:', '001', 'a file or folder'],
  ['sample:', '200', 'a random sample of the results'],
  ['!', 'next:sil', 'turns any condition round'],
];

/** Asks for a query, with its count of results or its fault as it is typed. */
export function askQuery(prompt: QueryPrompt): Promise<string | undefined> {
  const pick = vscode.window.createQuickPick<Row>();
  Object.assign(pick, { title: prompt.title, value: prompt.value, ignoreFocusOut: true, sortByLabel: false });
  pick.placeholder = 'A label, or conditions such as: tier:words dur>200ms next:sil';
  let counting = new vscode.CancellationTokenSource();
  let timer: NodeJS.Timeout | undefined;

  let isFaulty = false;

  function show(status: string, isFault = false): void {
    isFaulty = isFault;
    const query = pick.value.trim();
    const typed: Row = {
      label: plain(query || (prompt.whenEmpty ?? '')),
      detail: plain(status),
    };
    const active = pick.activeItems.at(0);
    pick.items = [
      ...(typed.label ? [{ ...typed, iconPath: new vscode.ThemeIcon(isFaulty ? 'warning' : 'search') }] : []),
      ...section(
        'recent',
        query
          ? []
          : prompt.recent.map((each) => ({
              label: plain(each),
              query: each,
              iconPath: new vscode.ThemeIcon('history'),
            })),
      ),
      ...section(
        'add a condition',
        CONDITIONS.map(([addition, example, description]) => ({
          label: addition + example,
          description,
          addition,
        })),
      ),
    ].map((row) => ({ ...row, alwaysShow: true }));
    const again = pick.items.find(({ label }) => label === active?.label);
    if (status && again) pick.activeItems = [again];
  }

  function recount(): void {
    counting.cancel();
    clearTimeout(timer);
    const { token } = (counting = new vscode.CancellationTokenSource());
    show('');
    if (!pick.value.trim() && !prompt.whenEmpty) return;
    timer = setTimeout(() => {
      prompt.count(pick.value, token).then(
        (summary) => token.isCancellationRequested || show(summary),
        (error: unknown) => token.isCancellationRequested || show(messageOf(error), true),
      );
    }, TYPING_PAUSE_MS);
  }

  return new Promise((resolve) => {
    pick.onDidChangeValue(recount);
    pick.onDidAccept(() => {
      const { query, addition } = pick.selectedItems.at(0) ?? {};
      if (addition !== undefined) {
        pick.value = pick.value.endsWith('!')
          ? pick.value + addition
          : `${pick.value.trim()} ${addition}`.trimStart();
        recount();
      } else if (!isFaulty && (query ?? (pick.value.trim() || prompt.whenEmpty))) {
        resolve(pick.value.trim() || (query ?? ''));
        pick.hide();
      }
    });
    pick.onDidHide(() => {
      counting.cancel();
      clearTimeout(timer);
      pick.dispose();
      resolve(undefined);
    });
    recount();
    pick.show();
  });
}

function section(label: string, rows: readonly Row[]): Row[] {
  return rows.length === 0 ? [] : [{ label, kind: vscode.QuickPickItemKind.Separator }, ...rows];
}

/** A list draws `$(name)` as an icon. */
export function plain(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}
