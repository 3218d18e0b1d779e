import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Work } from '../../base/work';
import { cached } from '../../corpus/cache';
import type { Corpus } from '../../corpus/corpus';
import type { InputOf, OutputOf, Task } from '../../corpus/jobs';
import type { Take } from '../../prosody/take';
import { type Material, materialFor } from '../models/labelling';
import type { Survey } from '../models/survey';

/** A chart's mark leads to this many syllables at most. */
const MAX_EXAMPLES = 100;

export interface Example extends TimeRange {
  readonly path: string;
  readonly label: string;
}

export interface SyllableRef {
  readonly take: Take;
  readonly syllable: number;
}

/** An even sample of some syllables. */
export function examplesOf(syllables: readonly SyllableRef[]): Example[] {
  const stride = Math.ceil(syllables.length / MAX_EXAMPLES);
  return syllables
    .filter((_ref, at) => at % stride === 0)
    .map(({ take, syllable }) => {
      const { start, end, text, initial, final, tone } = take.speech.syllables[syllable];
      return { path: take.path, start, end, label: `${text} ${initial}${final}${tone?.value ?? ''}`.trim() };
    });
}

/** Runs a task on the files with tones or breaks, once for each state of the corpus. */
export function study<T extends Task>(
  corpus: Corpus,
  survey: Survey,
  task: string,
  labels: 'tone' | 'break',
  options: Omit<InputOf<T>, keyof Material>,
  work: Work,
): Promise<OutputOf<T>> {
  if (
    labels === 'tone' &&
    !survey.files.some(({ takes }) => takes.some(({ judges }) => judges.includes('tone')))
  ) {
    throw new UserError('No file has Mandarin tones.');
  }
  return cached(corpus.cache, corpus.cache.key(task, survey.fingerprint, labels, options), () => {
    work.progress('Training models', 0, 1);
    const input = { ...materialFor(survey, labels), ...options } as InputOf<T>;
    return corpus.jobs.run<T>(task, input, work.cancellation);
  });
}
