import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { CHART_KINDS } from '../../../server/src/protocol/charts';
import type { Place } from '../../../server/src/protocol/place';
import { withContext } from '../../webview/shared/calls';
import { ChartPanel, pickChart } from '../charts/panel';
import { registerCommands, showError } from '../commands';
import { gridFor } from '../conversion/tabs';
import { Players } from '../playback/players';
import { TimelineEditors } from './editors';
import { openInPraat } from './praat';
import { askerOf } from './server';
import { type Direction, UndoOrder } from './undo-order';

const STATUS_MS = 5000;

/** The timeline, playback and the charts, with their commands. */
export function registerTimeline(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const { extensionUri } = context;
  const ask = askerOf(client);
  const players = new Players(extensionUri, ask);
  const editors = new TimelineEditors({ extensionUri, client, players });
  const charts = new ChartPanel({ extensionUri, client, players });

  /** Hovers and lists pass a Place, menus pass a file, and keys pass nothing. */
  async function placeFrom(argument: unknown): Promise<Place | undefined> {
    if (isPlace(argument)) return argument;
    const current = await editors.currentPlace();
    const uri = argument instanceof vscode.Uri ? gridFor(argument).toString() : undefined;
    return uri === undefined || current?.uri === uri ? current : { uri, start: 0, end: 0 };
  }

  const atPlace =
    (run: (place: Place) => Promise<void>) =>
    async (argument: unknown): Promise<void> => {
      const place = await placeFrom(argument);
      if (!place) throw new Error('Open a TextGrid first.');
      await run(place);
    };

  context.subscriptions.push(
    players.register(),
    editors.register(),
    ...UndoOrder.register(),
    vscode.window.onDidChangeActiveTextEditor((editor) => editors.follow(editor).catch(showError)),
  );
  registerCommands(context, {
    showF0: atPlace((place) => editors.showBeside(place)),
    openTimeline: atPlace((place) => editors.openInstead(place)),
    openInPraat: atPlace((place) => openInPraat(ask, place)),
    // A row of the review queue is a flag, which is judged by what is around it.
    play: atPlace((place) => players.play('rule' in place ? withContext(place) : place)),
    stop: () => players.stop(),
    undo: () => revertInText('undo'),
    redo: () => revertInText('redo'),
    async showChart(first: unknown, second: unknown) {
      const named = CHART_KINDS.find((kind) => kind === first);
      const place = await placeFrom(named ? second : first);
      const kind = named ?? (await pickChart());
      if (kind) charts.show(kind, place);
    },
  });
}

async function revertInText(direction: Direction): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const outcome = document && (await UndoOrder.of(document).step(direction));
  if (outcome) vscode.window.setStatusBarMessage(outcome, STATUS_MS);
}

function isPlace(value: unknown): value is Place {
  const { uri, start, end } = (value ?? {}) as Partial<Place>;
  return typeof uri === 'string' && Number.isFinite(start) && Number.isFinite(end);
}
