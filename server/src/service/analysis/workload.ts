import { sum } from '../../base/numbers';
import type { Corpus } from '../../corpus/corpus';
import { soundPaths } from '../../corpus/entry';
import type { Workload } from '../../corpus/jobs';

/** For a check of the text alone, the size of the corpus is estimated from this many grids. */
const SIZED_FILES = 50;

/** How much a command reads: the grids and, for the models, their sound too. */
export function workloadOf(corpus: Corpus, hasModels: boolean): Workload {
  const bytesOf = (paths: readonly string[]): number =>
    sum(paths.map((path) => corpus.workspace.stat(path)?.size ?? 0));
  const { grid } = corpus.files;
  if (hasModels) return { bytes: bytesOf(grid) + bytesOf(corpus.entries().flatMap(soundPaths)), hasModels };
  const step = Math.ceil(grid.length / SIZED_FILES);
  // One text cannot be shared out, whatever its size.
  return { bytes: grid.length > 1 ? step * bytesOf(grid.filter((_, at) => at % step === 0)) : 0, hasModels };
}
