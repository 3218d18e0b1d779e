import type { Work } from '../../base/work';
import { fixablePaths, fixAll } from '../check/fixes';
import { fixPassages } from '../companions/fixes';
import { changeEach, type Rewriter, type Rewritten } from '../rewriter';
import type { Analysis } from './analysis';

/** Applies the fixes for an analysis's findings, in grids and then in companion texts. */
export function fixCorpus(
  analysis: Analysis,
  rewriter: Rewriter,
  includeUnsafe: boolean,
  work: Work,
): Promise<Rewritten> {
  const { corpus, inventory, results } = analysis;
  // A companion that was not named is read for its passages, and never changed.
  const texts = corpus.companions.paths.filter((path) => corpus.contains(path));
  // Fixing a grid drops what was found in its passage.
  const findings = new Map(texts.map((path) => [path, results.of(path)]));
  return changeEach([...fixablePaths(analysis.findings()), ...texts], work, async (path) => {
    const source = corpus.companions.read(path);
    if (!source) {
      const before = corpus.annotation(path);
      return rewriter.replace(before, fixAll(before, inventory, includeUnsafe), 'Fix all');
    }
    const edits = await fixPassages(corpus, source, findings.get(path) ?? [], includeUnsafe);
    if (edits.length > 0) await rewriter.editCompanion(source, edits, 'Fix all');
    return edits.length > 0;
  });
}
