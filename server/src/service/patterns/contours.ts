import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Survey } from '../models/survey';
import { study } from './material';
import { tasks } from './tasks';
import type { Grouping, MeanContour } from './tasks/mean-contours';

/** The measured F0 of the corpus's finals, averaged by tone and one more factor. */
export function meanContours(
  corpus: Corpus,
  survey: Survey,
  by: Grouping,
  work: Work,
): Promise<MeanContour[]> {
  return study(corpus, survey, tasks.meanContours, 'tone', { by }, work);
}
