import { messageOf, UserError } from '../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import type { CompanionText } from '../corpus/companion-text';
import type { EditReport } from '../protocol/overview';
import { editsInText, fixPassages, saveCompanion } from '../service/companions';
import type { Session } from './session';

/** Changes a companion text: through the editor where it is open, atomically on disk where it is not. */
async function editCompanion(
  session: Session,
  source: CompanionText,
  edits: readonly SpanEdit[],
  label: string,
): Promise<void> {
  if (session.openUris.has(source.path)) return session.editOpen(source, edits, label);
  saveCompanion(session.corpus, source, edits);
  void session.changes.followCompanion(source.path);
}

/** Changes a grid's passage. Gives a function that takes the change back. */
export async function editPassage(
  session: Session,
  path: string,
  edits: readonly SpanEdit[],
  label: string,
): Promise<() => Promise<void>> {
  const before = session.corpus.companions.passageOf(path);
  if (!before || edits.length === 0) return () => Promise.resolve();
  await editCompanion(session, before.source, editsInText(before, edits), label);
  return async () => {
    const now = session.corpus.companions.passageOf(path);
    if (now?.text !== applyEdits(before.text, edits))
      throw new UserError("The sentence has been edited since. Use the editor's Undo.");
    const edit = editBetween(now.text, before.text);
    await editCompanion(session, now.source, editsInText(now, [edit]), 'Undo');
  };
}

/** "Fix all" for the corpus's companion texts. Adds what it did to the report. */
export async function fixCompanions(
  session: Session,
  includeUnsafe: boolean,
  report: EditReport,
): Promise<void> {
  const { corpus, analysis } = session;
  for (const source of corpus.companions.texts.filter(({ path }) => corpus.contains(path))) {
    const edits = await fixPassages(corpus, source, analysis.results.of(source.path), includeUnsafe);
    if (edits.length === 0) continue;
    try {
      await editCompanion(session, source, edits, 'Fix all');
      report.changedFiles++;
    } catch (error) {
      report.failures.push(`${corpus.nameOf(source.path)}: ${messageOf(error)}`);
    }
  }
}
