import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Survey } from '../models/survey';
import { study } from './material';
import { tasks } from './tasks';
import type { Confusion } from './tasks/confusions';

/** Cross-validated confusions: of the combined tone model and the CDTM, or of the CDPM. */
export function confusions(
  corpus: Corpus,
  survey: Survey,
  labels: 'tone' | 'break',
  work: Work,
): Promise<Confusion[]> {
  return study(corpus, survey, tasks.confusions, labels, {}, work);
}
