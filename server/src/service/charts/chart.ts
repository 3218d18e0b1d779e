import { csvFile } from '../../base/csv';
import type { Work } from '../../base/work';
import type { Figure, Row } from '../../charts/figure';
import { finish } from '../../charts/finish';
import type { Corpus } from '../../corpus/corpus';
import type { Chart, ChartKind, ChartOptions } from '../../protocol/charts';
import { troublesOf } from '../models/file-survey';
import type { Survey } from '../models/survey';
import { type ChartContext, Sources } from './context';
import { Form } from './form';

/** Each chart loads only the models that it needs. */
const BUILDERS: Record<ChartKind, () => Promise<{ default(context: ChartContext): Promise<Figure> }>> = {
  f0: () => import('./f0'),
  neighbours: () => import('./neighbours'),
  map: () => import('./map'),
  patterns: () => import('./patterns'),
  factors: () => import('./factors'),
  confusion: () => import('./confusion'),
};

/** Any chart, for the editor and the command line alike. Throws a UserError when the corpus lacks what it needs. */
export async function makeChart(
  corpus: Corpus,
  query: { kind: ChartKind; path?: string; options: ChartOptions },
  work: Work,
  getSurvey: (forModels: boolean) => Promise<Survey>,
): Promise<Chart> {
  const [form, sources] = [new Form(query.options), new Sources()];
  const warnings = new Set<string>();
  const warn = (path: string, cause: string): void => void warnings.add(`${corpus.nameOf(path)}: ${cause}`);
  const survey = async (forModels: boolean): Promise<Survey> => {
    const result = await getSurvey(forModels);
    for (const file of result.files) for (const cause of troublesOf(file)) warn(file.path, cause);
    return result;
  };
  const build = (await BUILDERS[query.kind]()).default;
  const figure = await build({ corpus, work, path: query.path, form, sources, survey, warn });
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
