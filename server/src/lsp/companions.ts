import { UserError } from '../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import { editsInText } from '../service/companions';
import type { Session } from './session';

/** Changes a grid's passage. Gives a function that takes the change back. */
export async function editPassage(
  session: Session,
  path: string,
  edits: readonly SpanEdit[],
  label: string,
): Promise<() => Promise<void>> {
  const before = session.corpus.companions.passageOf(path);
  if (!before || edits.length === 0) return () => Promise.resolve();
  await session.rewriter.editCompanion(before.source, editsInText(before, edits), label);
  return async () => {
    const now = session.corpus.companions.passageOf(path);
    if (now?.text !== applyEdits(before.text, edits))
      throw new UserError("The sentence has been edited since. Use the editor's Undo.");
    const edit = editBetween(now.text, before.text);
    await session.rewriter.editCompanion(now.source, editsInText(now, [edit]), 'Undo');
  };
}
