import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';

const SLICE_MS = 10;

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
  let deadline = performance.now() + SLICE_MS;
  for (const path of new Set(paths)) {
    const annotation = readable(corpus, path);
    if (!annotation) unread.push(path);
    else if (visit(annotation) === 'stop') break;
    if (performance.now() < deadline) continue;
    await yieldToOthers();
    cancellation.check();
    deadline = performance.now() + SLICE_MS;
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
