import { getOrAdd } from '../../base/collections';
import type { Work } from '../../base/work';
import type { Figure } from '../../charts/figure';
import type { Corpus } from '../../corpus/corpus';
import type { ChartOptions, ShownClustering, Source } from '../../protocol/charts';
import { Analysis } from '../analysis/analysis';
import { troublesOf } from '../models/file-survey';
import type { Survey } from '../models/survey';
import type { Example } from './examples';
import { Form } from './form';

/** What a chart is made from. */
export interface ChartContext {
  readonly corpus: Corpus;
  readonly work: Work;
  /** The grid at hand, if there is one. */
  readonly path?: string;
  readonly form: Form;
  readonly sources: Sources;
  /** Waits until the corpus's sound has been analysed. `forModels` asks for what the models of phones need too. */
  survey(forModels: boolean): Promise<Survey>;
  /** Tells of a file that could not be used in full. */
  warn(path: string, cause: string): void;
}

export type BuiltFigure = Figure & { readonly clustering?: ShownClustering };

/** @param running An editor's analysis. Its surveys are always for the models, so the two share the cache and the voices. */
export function newContext(
  corpus: Corpus,
  { path, options }: { path?: string; options: ChartOptions },
  work: Work,
  running?: Analysis,
): ChartContext & { readonly warnings: ReadonlySet<string> } {
  const analysis = running ?? new Analysis(corpus);
  const warnings = new Set<string>();
  const warn = (own: string, cause: string): void => void warnings.add(`${corpus.nameOf(own)}: ${cause}`);
  const surveys = new Map<boolean, Promise<Survey>>();
  const survey = async (wanted: boolean): Promise<Survey> => {
    const forModels = wanted || running !== undefined;
    const result = await getOrAdd(surveys, forModels, () => analysis.survey(work, forModels));
    for (const file of result.files) for (const cause of troublesOf(file)) warn(file.path, cause);
    return result;
  };
  return { corpus, work, path, form: new Form(options), sources: new Sources(), survey, warn, warnings };
}

/** The speech behind a chart's marks. Its hits hold paths where the editor wants URIs. */
export class Sources {
  readonly list: Source[] = [];
  private readonly byTitle = new Map<string, number | undefined>();

  /** Gives the index for a mark's `source`; undefined if there is nothing to go to. */
  add(title: string, examples: readonly Example[]): number | undefined {
    if (examples.length === 0) return undefined;
    const hits = examples.map(({ path: uri, start, end, tier, label }) => ({
      uri,
      start,
      end,
      tier,
      label,
      detail: '',
    }));
    return this.list.push({ title, hits }) - 1;
  }

  /** For speech that several marks lead to. */
  addOnce(title: string, examples: readonly Example[]): number | undefined {
    return getOrAdd(this.byTitle, title, () => this.add(title, examples));
  }
}
