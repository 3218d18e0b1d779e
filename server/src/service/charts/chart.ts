import { csvFile } from '../../base/csv';
import type { Work } from '../../base/work';
import type { Row } from '../../charts/figure';
import { finish } from '../../charts/finish';
import type { Corpus } from '../../corpus/corpus';
import type { Chart, ChartKind, ChartOptions } from '../../protocol/charts';
import type { Analysis } from '../analysis/analysis';
import { type BuiltFigure, type ChartContext, newContext } from './context';

/** Each chart loads only the models that it needs. */
const BUILDERS: Record<ChartKind, () => Promise<{ default(context: ChartContext): Promise<BuiltFigure> }>> = {
  f0: () => import('./f0'),
  neighbours: () => import('./neighbours'),
  map: () => import('./map'),
  clusters: () => import('./clusters'),
  patterns: () => import('./patterns'),
  factors: () => import('./factors'),
  confusion: () => import('./confusion'),
};

/** Any chart, for the editor and the command line alike. Throws a UserError when the corpus lacks what it needs. */
export async function makeChart(
  corpus: Corpus,
  query: { kind: ChartKind; path?: string; options: ChartOptions },
  work: Work,
  running?: Analysis,
): Promise<Chart> {
  const context = newContext(corpus, query, work, running);
  const { form, sources, warnings } = context;
  const figure = await (await BUILDERS[query.kind]()).default(context);
  const [hasTitle, hasKey] = [form.isOn('title', 'Title'), form.isOn('key', 'Key')];
  const size = {
    widthMm: form.millimetres('width', 'Width'),
    heightMm: form.millimetres('height', 'Height'),
  };
  return {
    title: figure.title,
    ...(await finish(figure, { hasTitle, hasKey, ...size })),
    size,
    csv: toCsv(figure.rows),
    controls: form.controls,
    sources: sources.list,
    warnings: [...warnings],
    clustering: figure.clustering,
  };
}

function toCsv(rows: readonly Row[]): string {
  const columns = new Set<string>();
  for (const row of rows) for (const column in row) if (row[column] !== undefined) columns.add(column);
  const names = [...columns];
  return csvFile(
    names,
    rows.map((row) => names.map((name) => row[name])),
  );
}
