import { thinned } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import { soundPaths } from '../../corpus/entry';
import type { Workload } from '../../corpus/jobs';
import { bytesOf } from '../../corpus/workspace';

/** For a check of the text alone, the size of the corpus is estimated from this many grids. */
const SIZED_FILES = 50;

/** How much a command reads: the grids and, for the models, their sound too. */
export function workloadOf(corpus: Corpus, hasModels: boolean): Workload {
  const { workspace, files } = corpus;
  const { grid } = files;
  if (hasModels)
    return { bytes: bytesOf(workspace, [...grid, ...corpus.entries().flatMap(soundPaths)]), hasModels };
  const step = Math.ceil(grid.length / SIZED_FILES);
  // One text cannot be shared out, whatever its size.
  return { bytes: grid.length > 1 ? step * bytesOf(workspace, thinned(grid, SIZED_FILES)) : 0, hasModels };
}
