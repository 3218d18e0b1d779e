import { UserError } from '../../base/errors';
import { applyEdits } from '../../base/span';
import { isAscii } from '../../base/text';
import type { Annotation } from '../../corpus/annotation';
import { isUnicode, type Storing } from '../../textgrid/encoding';
import { encodeText } from '../../textgrid/file';
import { type Conflict, mergeGrids } from '../../textgrid/merge';
import { remarksOf } from '../../textgrid/remarks';
import { mention } from '../../textgrid/spelling';
import { whyUnrelated } from './compare';
import { describeAt, encodingDoubts } from './load';

interface MergeResult {
  /** In our encoding and layout. */
  readonly bytes: Uint8Array;
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
}

/** `base` is undefined if both sides made the file. Throws UserError where the result could not be trusted. */
export function mergeVersions(
  base: Annotation | undefined,
  ours: Annotation,
  theirs: Annotation,
): MergeResult {
  for (const side of [ours, theirs]) {
    const guess = side.grid.faults.find(({ isHarmless, repair }) => !isHarmless && !repair?.isSafe);
    if (guess) throw new UserError(`Nothing was merged. ${describeAt(side, guess)}`);
    const mismatch = base && whyUnrelated(base, side);
    if (mismatch)
      throw new UserError(`Nothing was merged: ${mismatch}, so they are not versions of one grid.`);
  }
  const { edits, conflicts } = mergeGrids(base?.grid, ours.grid, theirs.grid);
  const storing = storingOf(ours, theirs);
  const isRecoded = storing.encoding !== theirs.file.encoding && edits.some(({ text }) => !isAscii(text));
  return {
    bytes: encodeText(applyEdits(ours.text, edits), storing),
    conflicts,
    notes: [...(isRecoded ? encodingDoubts(theirs) : []), ...theirComments(base, ours, theirs)],
  };
}

/** Plain ASCII is in every legacy encoding too, so the labels of a legacy side then keep their bytes. */
function storingOf({ file, text }: Annotation, theirs: Annotation): Storing {
  const isLegacy = !isUnicode(theirs.file.encoding) && theirs.file.encoding !== 'binary';
  return isLegacy && file.encoding === 'utf-8' && !file.hasBom && isAscii(text) ? theirs.file : file;
}

/** The result is our text, so the comments that they added are passed on in words. */
function theirComments(base: Annotation | undefined, ours: Annotation, theirs: Annotation): string[] {
  if (!theirs.text.includes('!')) return [];
  const remarks = remarksOf(theirs.grid);
  if (remarks.length === 0) return [];
  const others = [base, ours].flatMap((version) => (version ? remarksOf(version.grid) : []));
  const known = new Set(others.map(({ text }) => text));
  return remarks
    .filter(({ text }) => !known.has(text))
    .map(({ start, text }) => {
      const line = theirs.positionAt(start).line + 1;
      return `${theirs.path}:${line}: Their comment ${mention(text)} is not in the result`;
    });
}
