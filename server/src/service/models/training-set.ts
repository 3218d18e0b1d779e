import { basename } from 'node:path';
import { UserError } from '../../base/errors';
import type { Entry } from '../../corpus/entry';
import type { TaskContext } from '../../corpus/jobs';
import { loadTakes } from '../../corpus/takes';
import type { Take } from '../../prosody/take';
import { inSeededOrder } from '../../judges/cross-fitting';
import { familyOf } from './judges';
import type { Material } from './labelling';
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

type Loaded = Awaited<ReturnType<typeof loadTakes>>;

/** Loads files one at a time, keeping the takes that pass. A file that has gone since the survey is left out. */
export async function* eachLoaded(
  context: TaskContext,
  entries: readonly Entry[],
  passes: (take: Take) => boolean,
): AsyncGenerator<Loaded> {
  for (const entry of entries) {
    try {
      const loaded = await loadTakes(context, entry, true);
      yield { ...loaded, takes: loaded.takes.filter(passes) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}

export async function loadAll(
  context: TaskContext,
  entries: readonly Entry[],
  passes: (take: Take) => boolean,
): Promise<Loaded[]> {
  const all: Loaded[] = [];
  for await (const loaded of eachLoaded(context, entries, passes)) all.push(loaded);
  return all;
}

export async function loadMaterial(context: TaskContext, { entries, family }: Material): Promise<Take[]> {
  const files = await loadAll(context, entries, (take) => familyOf(take) === family);
  return files.flatMap((file) => file.takes);
}
