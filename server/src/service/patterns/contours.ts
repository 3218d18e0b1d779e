import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Survey } from '../models/survey';
import { type Example, study } from './material';
import { tasks } from './tasks';

export type Grouping = 'tone' | 'position' | 'leftTone' | 'rightTone';

export interface MeanContour {
  readonly tone: number;
  /** The position or the neighbouring tone; empty when the means are by tone alone. */
  readonly context: string;
  readonly count: number;
  /** At even steps over the final, in semitones from the speaker's mean. */
  readonly means: number[];
  readonly deviations: number[];
  readonly examples: Example[];
}

/** The measured F0 of the corpus's finals, averaged by tone and one more factor. */
export function meanContours(
  corpus: Corpus,
  survey: Survey,
  by: Grouping,
  work: Work,
): Promise<MeanContour[]> {
  return study(corpus, survey, tasks.meanContours, 'tone', { by }, work);
}
