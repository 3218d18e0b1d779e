import { messageOf, UserError } from '../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import type { ProsodyText } from '../corpus/delivery/prosody-text';
import type { EditReport } from '../protocol/overview';
import { editsInText } from '../service/delivery/place';
import { saveProsodyText } from '../service/delivery/save';
import type { Session } from './session';

/** More changed sentences than this, as after a redelivery, are left to the workers. */
const MAX_RECHECKED = 200;

/** Checks the sentences that a change to a prosody text has touched. The other findings move with their lines. */
export function followProsodyText(session: Session, path: string): void {
  const { corpus, analysis, rechecker, publisher, background } = session;
  const changed = corpus.deliveries.setChanged(path);
  for (const file of changed)
    analysis.results.clear(file, (source) => source === 'sentence' || source.startsWith('model:'));
  if (changed.length > MAX_RECHECKED) void background.restart();
  else for (const file of changed) void rechecker.recheck(file);
  void analysis.checkDeliveries().then(() => publisher.schedule(path));
}

/** Changes a prosody text: through the editor where it is open, atomically on disk where it is not. */
async function editProsodyText(
  session: Session,
  source: ProsodyText,
  edits: readonly SpanEdit[],
  label: string,
): Promise<void> {
  if (session.openUris.has(source.path)) return session.editOpen(source, edits, label);
  saveProsodyText(session.corpus, source, edits);
  followProsodyText(session, source.path);
}

/** Changes a phone file's sentence. Gives a function that takes the change back. */
export async function editSentence(
  session: Session,
  path: string,
  edits: readonly SpanEdit[],
  label: string,
): Promise<() => Promise<void>> {
  const before = session.corpus.deliveries.find(path);
  if (!before || edits.length === 0) return () => Promise.resolve();
  await editProsodyText(session, before.source, editsInText(before.entry, edits), label);
  return async () => {
    const now = session.corpus.deliveries.find(path);
    if (now?.entry.text !== applyEdits(before.entry.text, edits))
      throw new UserError("The sentence has been edited since. Use the editor's Undo.");
    const edit = editBetween(now.entry.text, before.entry.text);
    await editProsodyText(session, now.source, editsInText(now.entry, [edit]), 'Undo');
  };
}

/** "Fix all" for the corpus's prosody texts. Adds what it did to the report. */
export async function fixProsodyTexts(
  session: Session,
  includeUnsafe: boolean,
  report: EditReport,
): Promise<void> {
  const { corpus, analysis } = session;
  for (const path of corpus.deliveries.paths.filter((each) => corpus.contains(each))) {
    const { fixSentences } = await import('../service/delivery/fixes');
    const source = corpus.deliveries.read(path);
    const edits = source ? fixSentences(corpus, source, analysis.results.of(path), includeUnsafe) : [];
    if (!source || edits.length === 0) continue;
    try {
      await editProsodyText(session, source, edits, 'Fix all');
      report.changedFiles++;
    } catch (error) {
      report.failures.push(`${corpus.nameOf(path)}: ${messageOf(error)}`);
    }
  }
}
