import { basename } from 'node:path';
import type { Entry } from '../../corpus/entry';
import { inSeededOrder } from '../../judges/cross-fitting';
import type { TakeSurvey } from './file-survey';
import type { Survey } from './survey';

/** Models learn from a sample of this many hours, which bounds memory. All files are judged. */
const MAX_TRAINING_SEC = 10.5 * 3600;

/** The entries with a take that passes, split into a training sample and the rest. Both keep their order. */
export function selectEntries(
  survey: Survey,
  passes: (take: TakeSurvey) => boolean,
): { sample: Entry[]; rest: Entry[] } {
  const candidates = survey.files.filter((file) => file.takes.some(passes));
  const sampled = new Set<string>();
  let totalSec = 0;
  for (const { path, durationSec } of inSeededOrder(candidates, (file) => `sample/${basename(file.path)}`)) {
    if (totalSec >= MAX_TRAINING_SEC) break;
    sampled.add(path);
    totalSec += durationSec;
  }
  const entries = survey.entries.filter((_, index) => survey.files[index].takes.some(passes));
  return {
    sample: entries.filter(({ path }) => sampled.has(path)),
    rest: entries.filter(({ path }) => !sampled.has(path)),
  };
}
