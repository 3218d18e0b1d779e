import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { WorkDoneProgress } from 'vscode-languageclient';
import { countOf } from '../../../server/src/base/units';
import {
  type Chart,
  CHART_KINDS,
  CHART_NAMES,
  type ChartKind,
  type ChartOptions,
  type Source,
  withPrintSize,
} from '../../../server/src/protocol/charts';
import type { Place } from '../../../server/src/protocol/place';
import type { ParamsOf } from '../../../server/src/protocol/requests';
import {
  type ChartHost,
  type ChartView,
  type ExportFormat,
  type PlayerHost,
  withContext,
} from '../../webview/shared/calls';
import type { Channel } from '../../webview/shared/channel';
import { gridFor } from '../conversion/tabs';
import { request } from '../requests';
import { showResults } from '../results';
import { plain } from '../search/ask-query';
import type { Surroundings } from '../timeline/timeline-page';
import { onDidChangeSources } from '../timeline/sources';
import { describePlace } from '../views/place-list';
import { openPage } from '../webview/page';
import { draftClusters, undoClusterDraft } from './cluster-draft';

const FILE_TYPES: Record<ExportFormat, { name: string; extension: string }> = {
  svg: { name: 'SVG picture', extension: 'svg' },
  png: { name: 'PNG picture', extension: 'png' },
  csv: { name: 'Table', extension: 'csv' },
  json: { name: 'Vega-Lite spec', extension: 'vl.json' },
};

const REDRAW_DELAY_MS = 400;

export async function pickChart(): Promise<ChartKind | undefined> {
  const items = CHART_KINDS.map((chart) => ({ label: CHART_NAMES[chart], description: chart, chart }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Which chart?' }))?.chart;
}

/** The one panel that shows charts. */
export class ChartPanel {
  private open?: { panel: vscode.WebviewPanel; page: Channel<ChartView> };
  private asked: { kind: ChartKind; options: ChartOptions } = { kind: 'f0', options: {} };
  private place?: Place;
  private chart?: Chart;
  private loading?: vscode.CancellationTokenSource;

  constructor(private readonly surroundings: Surroundings) {}

  /** `place` is the stretch that `f0` and `neighbours` are about. The other charts are of the whole corpus. */
  show(kind: ChartKind, place: (Place & { channel?: number }) | undefined): void {
    this.asked = {
      kind,
      options: place?.channel === undefined ? {} : { channel: String(place.channel + 1) },
    };
    this.place = place;
    this.open?.page.tell('open', this.asked);
    this.open?.panel.reveal();
    this.open ??= this.create();
  }

  private create(): NonNullable<ChartPanel['open']> {
    const { client, extensionUri, players } = this.surroundings;
    const panel = vscode.window.createWebviewPanel('intona.chart', 'Chart', vscode.ViewColumn.Beside, {
      retainContextWhenHidden: true,
    });
    const page = openPage<ChartView>(panel.webview, extensionUri, 'chart');
    players.attach(page, panel, { onReady: () => page.tell('open', this.asked) });
    page.serve<Omit<ChartHost, keyof PlayerHost>>({
      load: (asked) => {
        panel.title = CHART_NAMES[asked.kind];
        return this.load(asked);
      },
      openSource: async ({ source, time }) => {
        if (time !== undefined) return this.openSource(this.sourceAt(time));
        return this.openSource(
          source === undefined ? await this.pickSource() : this.chart?.sources.at(source),
        );
      },
      save: ({ format, picture }) => this.save(format, picture),
      draftClusters: async () => {
        const { controls = [], clustering } = this.chart ?? {};
        const options = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
        if (clustering) await draftClusters(client, options, clustering.key);
      },
      undoClusterDraft: () => undoClusterDraft(client),
    });
    let redrawTimer: NodeJS.Timeout | undefined;
    // The charts of a whole corpus take seconds, so they wait for their Refresh button.
    const drawnGrid = (): string | undefined =>
      this.asked.kind === 'f0' ? (this.place?.uri ?? this.chart?.sources.at(0)?.hits.at(0)?.uri) : undefined;
    const redraw = (): void => {
      clearTimeout(redrawTimer);
      redrawTimer = setTimeout(() => page.tell('open', this.asked), REDRAW_DELAY_MS);
    };
    const listener = vscode.Disposable.from(
      onDidChangeSources(drawnGrid, redraw),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) =>
          contentChanges.length > 0 && gridFor(document.uri).toString() === drawnGrid() && redraw(),
      ),
    );
    panel.onDidDispose(() => {
      listener.dispose();
      clearTimeout(redrawTimer);
      this.loading?.cancel();
      this.open = this.chart = undefined;
    });
    return { panel, page };
  }

  private async load(asked: ChartPanel['asked']): Promise<Omit<Chart, 'sources' | 'csv'> | null> {
    this.loading?.cancel();
    const { token } = (this.loading = new vscode.CancellationTokenSource());
    this.asked = asked;
    // One interval alone would make a poor figure.
    const isItem = asked.kind === 'f0' && this.place?.tier !== undefined;
    const { uri, start = 0, end = 0 } = (this.place && isItem ? withContext(this.place) : this.place) ?? {};
    const stretch = end > start ? { start: String(start), end: String(end) } : {};
    const workDoneToken = randomUUID();
    const query: ParamsOf<'intona/chart'> = {
      kind: asked.kind,
      uri,
      options: { ...stretch, ...asked.options },
      workDoneToken,
    };
    const progress = this.surroundings.client.onProgress(WorkDoneProgress.type, workDoneToken, (report) => {
      if (report.kind !== 'report' || token.isCancellationRequested) return;
      const share = report.percentage ? ` (${report.percentage}%)` : '';
      this.open?.page.tell('showProgress', { message: `${report.message}${share}…` });
    });
    try {
      const chart = await request(this.surroundings.client, 'intona/chart', query, token);
      if (token.isCancellationRequested) return null;
      this.chart = chart;
      const { title, spec, notes, size, controls, warnings, clustering } = chart;
      return { title, spec, notes, size, controls, warnings, clustering };
    } catch (error) {
      if (token.isCancellationRequested) return null;
      throw error;
    } finally {
      progress.dispose();
    }
  }

  /** One stretch of speech is opened and played; several are listed. */
  private async openSource(source: Source | undefined): Promise<void> {
    if (!source) return;
    if (source.hits.length !== 1) return showResults(source.title, source.hits);
    const [{ uri, start, end, tier }] = source.hits;
    await vscode.commands.executeCommand('intona.reveal', { uri, start, end, tier });
    // A corpus without recordings still leads to its text.
    await this.surroundings.players.play({ uri, start, end }, { isOptional: true });
  }

  /** The first source of the F0 figure is its whole stretch. Then come the items, tier by tier. */
  private sourceAt(time: number): Source | undefined {
    const [whole, ...items] = this.chart?.sources ?? [];
    const holding = items.filter(({ hits: [{ start, end }] }) => start <= time && time < end);
    const item = holding.find(({ hits: [{ label }] }) => label.trim()) ?? holding.at(0);
    return item ?? (whole && { ...whole, hits: [{ ...whole.hits[0], start: time, end: time }] });
  }

  private async pickSource(): Promise<Source | undefined> {
    const items = (this.chart?.sources ?? []).map((source) => ({
      label: plain(source.title),
      description:
        source.hits.length === 1
          ? plain(describePlace(source.hits[0]))
          : countOf(source.hits.length, 'example'),
      source,
    }));
    return (await vscode.window.showQuickPick(items, { placeHolder: 'Go to', matchOnDescription: true }))
      ?.source;
  }

  private async save(format: ExportFormat, picture = ''): Promise<void> {
    const { chart } = this;
    if (!chart) return;
    const { name, extension } = FILE_TYPES[format];
    const folder = vscode.workspace.workspaceFolders?.at(0)?.uri;
    const target = await vscode.window.showSaveDialog({
      defaultUri: folder && vscode.Uri.joinPath(folder, `${this.asked.kind}.${extension}`),
      filters: { [name]: [format] },
    });
    if (!target) return;
    const svg = withPrintSize(picture, chart.size);
    const content = { svg, png: picture, csv: chart.csv, json: JSON.stringify(chart.spec) }[format];
    await vscode.workspace.fs.writeFile(target, Buffer.from(content, format === 'png' ? 'base64' : 'utf8'));
  }
}
