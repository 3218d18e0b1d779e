import { isAbsolute } from 'node:path';
import { UserError } from '../../base/errors';
import { editBetween } from '../../base/span';
import { kindOf } from '../../corpus/file-kinds';
import { GRID_FORMS, type Target } from '../../protocol/conversion';
import { asPraatHolds } from '../../textgrid/convert';
import { lineEndOf } from '../../textgrid/lines';
import { writeGrid } from '../../textgrid/write';
import type { Rewriter } from '../rewriter';
import { convertedFile, obstaclesTo, TARGETS } from './convert';
import { currentVersion, encodingDoubts } from './load';

export const TEXT_FORMS = GRID_FORMS.filter((form) => form !== 'binary');

/**
 * Converts a grid as an editor has it. Between text forms that is an edit, which can be undone; all else is written to
 * disk. Gives what would be lost, and converts only if that is nothing, or with `force`.
 */
export async function convertOpenGrid(
  rewriter: Rewriter,
  { path, out, to, force }: { path: string; out: string; to: Target; force?: boolean },
): Promise<string[]> {
  if (!TARGETS.includes(to)) throw new UserError(`The form must be one of ${TARGETS.join(', ')}.`);
  const { corpus } = rewriter;
  const source = currentVersion(corpus, path);
  const { faults, dropped } = obstaclesTo(source);
  const converted = convertedFile(source, to, { out, audioPath: corpus.entry(path).audioPath });
  const losses = [...faults, ...(out === path || source.whyReadOnly ? dropped : []), ...converted.losses];
  const form = TEXT_FORMS.find((each) => each === to && out === path && source.file.encoding !== 'binary');
  // An edit keeps the file's bytes for each character, whatever they mean.
  if (!form) losses.push(...encodingDoubts(source));
  if (losses.length > 0 && !force) return losses;

  if (form) {
    const text = writeGrid(asPraatHolds(source.grid), form).replaceAll('\n', lineEndOf(source.text));
    await rewriter.edit(
      corpus.annotation(path),
      [editBetween(source.text, text)],
      `Convert to the ${to} form`,
    );
    return [];
  }
  if (kindOf(out) !== 'grid' || !isAbsolute(out))
    throw new UserError(`${corpus.nameOf(out)} is not the name of a grid on disk.`);
  if (corpus.isOpen(out) && corpus.annotation(out).file.encoding !== 'binary')
    throw new UserError(`${corpus.nameOf(out)} is open in an editor. Close it, or name another file.`);
  corpus.workspace.write(out, converted.bytes);
  corpus.setChangedOnDisk(out);
  return [];
}
