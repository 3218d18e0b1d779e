import type { View } from 'vega';
import type { TopLevelSpec } from 'vega-lite';
import { messageOf } from '../../../server/src/base/errors';
import { countOf } from '../../../server/src/base/units';
import {
  CHART_KINDS,
  CHART_NAMES,
  type ChartKind,
  type ChartOptions,
  type Control,
  type OptionName,
  type ShownClustering,
} from '../../../server/src/protocol/charts';
import type { ChartHost, ChartView, ExportFormat, PlayerView } from '../shared/calls';
import { button, dropdown, element, setText } from '../shared/dom';
import { shareKeysWithEditor } from '../shared/editor-keys';
import { connect } from '../shared/host';
import '../shared/page.css';
import { Player } from '../shared/player';
import { onThemeChange, readTheme } from '../shared/theme';
import { loadVega } from '../shared/vega';
import './chart.css';
import { ClusterList } from './cluster-list';

/** Pixels of a PNG for each of the chart's: about 300 dots an inch at the width of a page. */
const PNG_SCALE = 3;
const EXPORTS: [ExportFormat, string, string][] = [
  ['svg', 'SVG', 'Export a vector picture, in print colours'],
  ['png', 'PNG', 'Export a picture, in print colours'],
  ['csv', 'CSV', 'Export the data'],
  ['json', 'Spec', 'Export the Vega-Lite spec'],
];

/** The value of the choice that lets the person type. No option holds a line end. */
const TYPED = '\n';

/** Steps would go to the wrong clusters, and tones have other contexts than a tier's labels. */
const CLEARED_BY: Partial<Record<OptionName, ChartOptions>> = {
  unit: { steps: '' },
  clusters: { steps: '' },
  labels: { by: '' },
};

const host = connect<ChartHost>();
new Player(host);
shareKeysWithEditor();

let query: { kind: ChartKind; options: ChartOptions } = { kind: 'f0', options: {} };
let shown: { spec: TopLevelSpec; view: View; content: string } | undefined;
let drawn = Promise.resolve();

const kindChoices = CHART_KINDS.map((value) => ({ value, label: CHART_NAMES[value] }));
const kinds = dropdown('Chart', kindChoices, query.kind, (kind) =>
  load({ kind: kind as ChartKind, options: {} }),
);
const form = element('div', { className: 'controls' });
const outputs = [
  button('Go to…', 'List the speech behind the marks', () => host.tell('openSource', {})),
  ...EXPORTS.map(([format, label, title]) => button(label, title, () => save(format))),
];
const refresh = button('Refresh', 'Draw again from the corpus as it is now', () => load({ ...query }));
const message = element('p', { className: 'message', role: 'status' });
const drawing = element('div', { className: 'drawing' });
const warnings = element('details', { className: 'message' });
const clusterList = new ClusterList();
const stage = element('div', { className: 'stage' }, message, clusterList.root, drawing, warnings);
document.body.append(
  element(
    'div',
    { className: 'bar' },
    kinds,
    form,
    element('div', { className: 'group outputs' }, refresh, ...outputs),
  ),
  stage,
);

function load(next: typeof query): void {
  if (next.kind !== query.kind) {
    form.replaceChildren();
    clusterList.root.replaceChildren();
    clear();
  }
  query = next;
  kinds.value = stage.dataset.chart = next.kind;
  stage.ariaBusy = 'true';
  message.textContent = 'Working…';
  drawn = draw(next).catch((error: unknown) => {
    if (query !== next) return;
    clear();
    finish(messageOf(error));
  });
}

async function draw(asked: typeof query): Promise<void> {
  const [chart, { createView, recolour, tooltip }] = await Promise.all([
    host.call('load', asked),
    loadVega(),
  ]);
  if (!chart || query !== asked) return;
  // Drawing the same again would take the marks from under the pointer.
  const content = JSON.stringify(chart);
  if (content === shown?.content) return finish(chart.notes.join('\n'));
  clear();
  showControls(chart.controls);
  if (chart.warnings.length > 0) {
    const summary = element(
      'summary',
      {},
      `${countOf(chart.warnings.length, 'file')} could not be used in full`,
    );
    warnings.append(summary, chart.warnings.join('\n'));
  }
  // Vega marks the rows that it is given, and the spec is kept for export.
  const view = createView(structuredClone(chart.spec), {
    container: drawing,
    hover: true,
    tooltip,
  });
  view.addEventListener('click', (_, item) => {
    const { source, time, clusters }: Record<string, unknown> = item?.datum ?? {};
    if (typeof source === 'number') host.tell('openSource', { source });
    else if (typeof clusters === 'number') setOption('clusters', String(clusters));
    else if (typeof time === 'number') host.tell('openSource', { time });
  });
  shown = { spec: chart.spec, view, content };
  if (chart.clustering) showClusters(chart.clustering, chart.controls, view);
  else clusterList.root.replaceChildren();
  await recolour(view, readTheme()).runAsync();
  drawing.ariaLabel = chart.title;
  finish(chart.notes.join('\n'));
}

function setOption(name: OptionName, value: string): void {
  load({ ...query, options: { ...query.options, ...CLEARED_BY[name], [name]: value } });
}

/** The list stays when a step is refused, and the next step follows the last good one. */
function showClusters(clustering: ShownClustering, controls: readonly Control[], view: View): void {
  const valueOf = (name: OptionName): string => controls.find((own) => own.name === name)?.value ?? '';
  const isMap = query.kind === 'map';
  const good = valueOf('steps')
    .split(';')
    .map((step) => step.trim())
    .filter(Boolean);
  // A step may be taken while the one before is still being drawn.
  const steps = (): string[] =>
    stage.ariaBusy === 'true' && query.options.steps ? [query.options.steps] : good;
  const same = (): ChartOptions => ({
    unit: valueOf('unit'),
    clusters: valueOf('clusters'),
    steps: steps().join('; '),
  });
  const redraw = (taken: string[]): void =>
    load({ ...query, options: { ...query.options, ...same(), steps: taken.join('; ') } });
  clusterList.show(clustering, isMap, {
    takeStep: (step) => redraw([...steps(), step]),
    undoStep: good.length > 0 ? () => redraw(good.slice(0, -1)) : undefined,
    openSource: (source) => host.tell('openSource', { source }),
    switchChart: () => load({ kind: isMap ? 'clusters' : 'map', options: same() }),
    // A name that was typed just before must be in the draft.
    draft: () => void drawn.then(() => shown && host.tell('draftClusters', {})),
    undoDraft: () => host.tell('undoClusterDraft', {}),
  });
  if (isMap) view.addSignalListener('selected', (_, selected) => clusterList.setSelection(selected));
}

function clear(): void {
  shown?.view.finalize();
  shown = undefined;
  drawing.replaceChildren();
  warnings.replaceChildren();
  for (const output of outputs) output.disabled = true;
}

function finish(problem: string): void {
  message.textContent = problem;
  stage.ariaBusy = 'false';
  for (const output of outputs) output.disabled = !shown;
}

function showControls(controls: readonly Control[]): void {
  const focused = form.querySelector<HTMLInputElement>(':focus')?.name;
  form.replaceChildren(
    ...controls.map(({ name, label, value, choices, placeholder = '' }) => {
      const size = Math.min(40, Math.max(4, value.length, placeholder.length));
      const field = element('input', {
        name,
        value: choices ? '' : value,
        placeholder,
        size,
        spellcheck: false,
      });
      field.onchange = () => setOption(name, field.value);
      const choose = (chosen: string): void => {
        if (chosen !== TYPED) return setOption(name, chosen);
        input.replaceWith(field);
        field.focus();
      };
      const other = placeholder ? [{ value: TYPED, label: 'other…' }] : [];
      const input = choices ? dropdown(label, [...choices, ...other], value, choose) : field;
      input.name = name;
      return element(
        'label',
        { className: 'group' },
        element('span', { className: 'caption' }, label),
        input,
      );
    }),
  );
  if (focused) form.querySelector<HTMLElement>(`[name=${focused}]`)?.focus();
}

function save(format: ExportFormat): void {
  pictureAs(format)
    .then((picture) => host.call('save', { format, picture }))
    .catch((error: unknown) => host.tell('showError', messageOf(error)));
}

/** Drawn anew, so that it has the print colours whatever the theme. */
async function pictureAs(format: ExportFormat): Promise<string | undefined> {
  const { createView } = await loadVega();
  if (!shown || (format !== 'svg' && format !== 'png')) return undefined;
  const view = createView(structuredClone(shown.spec), { renderer: 'none' });
  try {
    return format === 'svg' ? await view.toSVG() : (await view.toCanvas(PNG_SCALE)).toDataURL().split(',')[1];
  } finally {
    view.finalize();
  }
}

onThemeChange(
  (theme) => void loadVega().then(({ recolour }) => shown && recolour(shown.view, theme).runAsync()),
);
host.serve<Omit<ChartView, keyof PlayerView>>({
  open: load,
  showProgress: (progress) => void (stage.ariaBusy === 'true' && setText(message, progress.message)),
});
clear();
host.tell('ready', {});
