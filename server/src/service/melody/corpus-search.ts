import type { Measure } from '../../base/config';
import { type Failure, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { nounFor } from '../../melody/units';
import type { Unit } from '../../protocol/melody';
import type { Survey } from '../models/survey';
import { type ContourIndex, usableMeasure } from './contour-index';
import type { Example } from './examples';
import { indexCorpus } from './indexing';
import type { MelodyModel } from './models';
import { measureFor, nameMeasure } from './search';
import { allEntries } from './sources';

/** Indexes a corpus for one search: at the given unit, or else at the one that best fits the example. */
export async function indexForSearch(
  corpus: Corpus,
  survey: Survey,
  wanted: { example?: Example; unit?: Unit; measure?: Measure; model?: MelodyModel },
  work: Work,
  report: (failures: readonly Failure[]) => void,
): Promise<{ index: ContourIndex; measure: Measure; measureName: string }> {
  const { example, unit } = wanted;
  const units = unit ? [unit] : (example?.units ?? ['phrase' as const]);
  const entries = allEntries(corpus, survey.entries);
  const { indexes, model, failures } = await indexCorpus(corpus, entries, work, {
    units,
    model: wanted.model,
  });
  report(failures);
  const index = [...units, 'line' as const].map((level) => indexes.get(level)).find((own) => own?.hasF0);
  if (!index) {
    const lacking = indexes.has('line') ? 'contour' : `${nounFor(units[0])} with F0`;
    throw new UserError(`Not enough evidence: there is no ${lacking} to compare.`);
  }
  const asked = wanted.measure ?? measureFor(corpus, index.tables[0].path);
  const measure = usableMeasure(asked, example?.contour ?? index.contour(0), index.embedders);
  return { index, measure, measureName: nameMeasure(measure, model.origin) };
}
