import type { Cancellation } from '../../base/cancel';
import { attempt } from '../../base/errors';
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
    const annotation = attempt(() => corpus.annotation(path));
    if (!annotation || annotation.grid.faults.some(({ kind }) => kind === 'unreadable')) unread.push(path);
    else if (visit(annotation) === 'stop') break;
    await giveWay();
  }
  return unread;
}
