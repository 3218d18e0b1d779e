import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { takingTurns } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';

/**
 * Visits each grid once, until `visit` returns "stop". It pauses often, so typing stays smooth.
 * Gives the paths that could not be read.
 */
export async function scanGrids(
  corpus: Corpus,
  paths: readonly string[],
  cancellation: Cancellation,
  visit: (annotation: Annotation) => 'stop' | undefined,
): Promise<string[]> {
  const unread: string[] = [];
  const giveWay = takingTurns(cancellation);
  for (const path of new Set(paths)) {
    const annotation = readable(corpus, path);
    if (!annotation) unread.push(path);
    else if (visit(annotation) === 'stop') break;
    await giveWay();
  }
  return unread;
}

function readable(corpus: Corpus, path: string): Annotation | undefined {
  try {
    const annotation = corpus.annotation(path);
    return annotation.grid.faults.some(({ kind }) => kind === 'unreadable') ? undefined : annotation;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
