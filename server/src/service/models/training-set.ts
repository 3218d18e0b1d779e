import { UserError } from '../../base/errors';
import type { Entry } from '../../corpus/entry';
import type { TaskContext } from '../../corpus/jobs';
import { loadTakes } from '../../corpus/takes';
import type { Notation } from '../../judges/judge';
import type { Take } from '../../prosody/take';
import type { JudgeName } from '../../judges/registry';

/** What a labeller learns from. */
export interface Material {
  readonly name: JudgeName;
  readonly family: string;
  readonly subject: string;
  readonly entries: Entry[];
}

/** What a model file holds. */
export interface StoredLabeller {
  readonly family: string;
  readonly model: unknown;
  readonly notation?: Notation;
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
  const files = await loadAll(context, entries, (take) => take.speech.language.id === family);
  return files.flatMap((file) => file.takes);
}
