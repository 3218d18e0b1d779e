import { createHash } from 'node:crypto';
import { UserError } from '../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import type { Annotation } from '../corpus/annotation';
import type { Session } from './session';

/** Changes a grid, open or closed, and gives the way to take that back. */
export async function editUndoably(
  session: Session,
  before: Annotation,
  edits: readonly SpanEdit[],
  label: string,
): Promise<() => Promise<void>> {
  await session.edit(before, edits, label);
  // A review makes hundreds of edits, so each keeps only a hash of its text.
  const textAfter = applyEdits(before.text, edits);
  const [hash, back] = [hashOf(textAfter), structuredClone(editBetween(textAfter, before.text))];
  return undoer(session, before.path, hash, back);
}

function undoer(session: Session, path: string, hash: string, back: SpanEdit): () => Promise<void> {
  return () => {
    const now = session.corpus.annotation(path);
    if (hashOf(now.text) !== hash)
      throw new UserError("The file has been edited since. Use the editor's Undo.");
    return session.edit(now, [back], 'Undo');
  };
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
