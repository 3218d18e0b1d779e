import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { inBatches } from '../../corpus/jobs';
import type { NotEnoughEvidence } from '../../judges/judge';
import type { CdmModel } from '../../models/cdm/model';
import type { Family } from '../models/judges';
import type { Survey } from '../models/survey';
import { selectEntries } from '../models/training-sample';
import { tasks } from './tasks';
import type { FileAlignment } from './alignment';

/** Trains phone models on the corpus, starting from its own boundaries, and aligns every file with them. */
export async function alignCorpus(
  corpus: Corpus,
  survey: Survey,
  reachSec: number,
  work: Work,
): Promise<FileAlignment[]> {
  const { jobs } = corpus;
  const models = new Map<Family, CdmModel | NotEnoughEvidence>();
  for (const family of new Set(survey.files.flatMap(({ takes }) => takes.map((take) => take.family)))) {
    work.progress('Training phone models', 0, 1);
    const { sample: entries } = selectEntries(survey, (take) => take.family === family);
    models.set(family, await jobs.run(tasks.trainAligner, { entries, family }, work.cancellation));
  }
  return inBatches(jobs, survey.entries, work, {
    stage: 'Aligning',
    batchSize: 100,
    run: (entries) => jobs.run(tasks.alignFiles, { entries, models, reachSec }, work.cancellation),
  });
}

/** How far each boundary moves, in seconds. */
export function shiftsOf({ speakers }: FileAlignment): number[] {
  return speakers.flatMap(({ before, after }) =>
    before.slice(1).map(({ start }, at) => after[at + 1].start - start),
  );
}
