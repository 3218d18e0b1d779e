import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { JudgeName } from '../../judges/registry';
import type { Survey } from '../models/survey';
import { study } from './material';
import { tasks } from './tasks';
import type { Confusion } from './tasks/confusions';

/** Cross-validated confusions of a judge's models. */
export function confusions(
  corpus: Corpus,
  survey: Survey,
  name: JudgeName,
  subject: string,
  work: Work,
): Promise<Confusion[]> {
  return study(corpus, survey, tasks.confusions, name, {}, work, subject);
}
