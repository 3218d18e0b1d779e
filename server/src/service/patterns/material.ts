import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Work } from '../../base/work';
import { cached } from '../../corpus/cache';
import type { Corpus } from '../../corpus/corpus';
import type { Task } from '../../corpus/jobs';
import { judgeInfo, type JudgeName } from '../../judges/registry';
import { syllableName } from '../../prosody/syllable-text';
import type { Take } from '../../prosody/take';
import { materialFor, subjectsIn } from '../models/labelling';
import type { Survey } from '../models/survey';
import type { Material } from '../models/training-set';

/** A chart's mark leads to this many syllables at most. */
const MAX_EXAMPLES = 100;

export interface Example extends TimeRange {
  readonly path: string;
  readonly label: string;
}

interface SyllableRef {
  readonly take: Take;
  readonly syllable: number;
}

/** An even sample of some syllables. */
export function examplesOf(syllables: readonly SyllableRef[]): Example[] {
  return examplesAt(syllables.map(({ take, syllable }) => ({ take, ...take.speech.syllables[syllable] })));
}

/** An even sample of some places. A point or a juncture leads to its syllable. */
export function examplesAt(places: readonly (TimeRange & { take: Take })[]): Example[] {
  const stride = Math.ceil(places.length / MAX_EXAMPLES);
  return places
    .filter((_place, at) => at % stride === 0)
    .map(({ take: { path, speech }, start, end }) => {
      const index = speech.syllables.findIndex((syllable) => syllable.start <= start && syllable.end >= end);
      if (index < 0) return { path, start, end, label: '' };
      return {
        path,
        start: speech.syllables[index].start,
        end: speech.syllables[index].end,
        label: syllableName(speech, index),
      };
    });
}

/** Runs a task on the files with a judge's labels, once for each state of the corpus. */
export function study<Input extends Material, Output>(
  corpus: Corpus,
  survey: Survey,
  task: Task<Input, Output>,
  labels: JudgeName,
  options: Omit<NoInfer<Input>, keyof Material>,
  work: Work,
  tier?: string,
): Promise<Output> {
  return cached(
    corpus.cache,
    corpus.cache.key(task.address[1], survey.fingerprint, labels, tier, options),
    () => {
      work.progress('Training models', 0, 1);
      const input = { ...materialOf(survey, labels, tier), ...options } as Input;
      return corpus.jobs.run(task, input, work.cancellation);
    },
  );
}

function materialOf(survey: Survey, name: JudgeName, tier?: string): Material {
  if (name !== 'break' && subjectsIn(survey, name).length === 0)
    throw new UserError(`${judgeInfo(name).unused}.`);
  const material = materialFor(survey, name, tier);
  if (material.entries.length === 0) throw new UserError('No file has speech.');
  return material;
}
