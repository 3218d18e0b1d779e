import { groupBy, lazy } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Entry } from '../../corpus/entry';
import type { TaskContext } from '../../corpus/jobs';
import { loadAnnotation, loadBareTakes } from '../../corpus/takes';
import type { Notation } from '../../judges/judge';
import type { Take } from '../../prosody/take';
import type { JudgeName } from '../../judges/registry';
import type { FlagCollector } from './flags';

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

/** A file that has gone since the survey is left out. */
export async function loadMaterial(
  context: TaskContext,
  { entries, family }: Pick<Material, 'entries' | 'family'>,
): Promise<Take[]> {
  const takes: Take[] = [];
  for (const entry of entries) {
    try {
      takes.push(
        ...(await loadBareTakes(context, entry)).filter(({ speech }) => speech.language.id === family),
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return takes;
}

/** Judges takes from disk. Only a file that gets a flag is read again, for the flag's place in its text. */
export function collectFlags(context: TaskContext, collector: FlagCollector, takes: readonly Take[]): void {
  for (const own of groupBy(takes, ({ path }) => path).values()) {
    context.cancellation.check();
    collector.add(
      lazy(() => loadAnnotation(context, own[0])),
      own,
    );
  }
}
