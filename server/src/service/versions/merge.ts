import { UserError } from '../../base/errors';
import { applyEdits } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import { encodeText } from '../../textgrid/file';
import { mergeGrids, type Conflict } from '../../textgrid/merge';
import { remarksOf } from '../../textgrid/remarks';
import { mention } from '../../textgrid/spelling';
import { shareNoTier } from './compare';
import { describeAt } from './load';

export interface MergeResult {
  /** In our encoding and layout. */
  readonly bytes: Uint8Array;
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
}

/** `base` is undefined if both sides made the file. Throws UserError where the result could not be trusted. */
export function mergeVersions(base: Annotation | undefined, ours: Annotation, theirs: Annotation): MergeResult {
  for (const side of [ours, theirs]) {
    const guess = side.grid.faults.find(({ isHarmless, repair }) => !isHarmless && !repair?.isSafe);
    if (guess) throw new UserError(`Nothing was merged. ${describeAt(side, guess)}`);
    if (base && shareNoTier(base.grid, side.grid)) {
      throw new UserError(`Nothing was merged: ${side.path} has no tier in common with ${base.path}, so it is no version of it.`);
    }
  }
  const { edits, conflicts } = mergeGrids(base?.grid, ours.grid, theirs.grid);
  return { bytes: encodeText(applyEdits(ours.text, edits), ours.file), conflicts, notes: theirComments(base, ours, theirs) };
}

/** The result is our text, so the comments that they added are passed on in words. */
function theirComments(base: Annotation | undefined, ours: Annotation, theirs: Annotation): string[] {
  if (!/(?<!\S)!/.test(theirs.text)) return [];
  const known = new Set([base, ours].flatMap((version) => (version ? remarksOf(version.grid).map(({ text }) => text) : [])));
  const added = remarksOf(theirs.grid).filter(({ text }) => !known.has(text));
  return added.map(({ start, text }) => `${theirs.path}:${theirs.positionAt(start).line + 1}: Their comment ${mention(text)} is not in the result`);
}
