import { countOf } from '../base/units';
import type { Corpus } from '../corpus/corpus';

const MOST_NAMED_FILES = 3;

/** "5 files (a.TextGrid, b.TextGrid, c.TextGrid…)". */
export function nameFiles(corpus: Corpus, paths: readonly string[]): string {
  const names = paths.slice(0, MOST_NAMED_FILES).map((path) => corpus.nameOf(path));
  return `${countOf(paths.length, 'file')} (${names.join(', ')}${paths.length > names.length ? '…' : ''})`;
}
