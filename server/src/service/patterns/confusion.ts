import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Survey } from '../models/survey';
import { type Example, study } from './material';
import { tasks } from './tasks';

export interface Confusion {
  readonly title: string;
  readonly labels: readonly string[];
  /** Cells that are left out count 0. */
  readonly cells: readonly {
    readonly given: string;
    readonly predicted: string;
    readonly count: number;
    readonly examples: Example[];
  }[];
}

/** Cross-validated confusions: of the combined tone model and the CDTM, or of the CDPM. */
export function confusions(
  corpus: Corpus,
  survey: Survey,
  labels: 'tone' | 'break',
  work: Work,
): Promise<Confusion[]> {
  return study(corpus, survey, tasks.confusions, labels, {}, work);
}
