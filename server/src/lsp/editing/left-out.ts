import { inert } from '../../base/notification';
import type { SpanEdit } from '../../base/span';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import { type DiskResult, renameOnDisk, undoRewrites } from '../../service/editing';
import { nameFiles } from '../../service/name-files';
import type { Session } from '../session';

const MOST_NAMED_FILES = 3;

/**
 * Files that the editor would damage are no part of its edit. The server rewrites them, if the user says so.
 * @param what As in 'change "a" to "b"'.
 */
export async function offerRenameOnDisk(
  session: Session,
  paths: string[],
  what: string,
  editsOf: (annotation: Annotation) => SpanEdit[],
): Promise<void> {
  const { window } = session.connection;
  const offer =
    `The edit leaves out ${nameFiles(session.corpus, paths)}, whose encoding or line ends the editor would alter. ` +
    `Intona can ${what} there itself, and keep every other byte.`;
  if (!(await window.showWarningMessage(inert(offer), { title: 'Change on Disk' }))) return;

  const { rewrites } = settle(session, renameOnDisk(session.corpus, paths, editsOf));
  if (rewrites.length === 0) return;
  const report = `Changed ${countOf(rewrites.length, 'file')} on disk.`;
  if (await window.showInformationMessage(inert(report), { title: 'Undo' })) {
    settle(session, undoRewrites(session.corpus, rewrites));
  }
}

function settle(session: Session, result: DiskResult): DiskResult {
  for (const { path } of result.rewrites) session.corpus.setChangedOnDisk(path);
  reportUnchanged(session, result.failures);
  return result;
}

/** @param failures Each names its file and the cause. */
export function reportUnchanged({ connection }: Session, failures: readonly string[]): void {
  if (failures.length === 0) return;
  for (const failure of failures) connection.console.warn(failure);
  const shown = failures.slice(0, MOST_NAMED_FILES).join(' ');
  connection.window.showErrorMessage(inert(`${countOf(failures.length, 'file')} stayed unchanged. ${shown}`));
}

export function reportUnread(session: Session, paths: readonly string[]): void {
  if (paths.length === 0) return;
  session.connection.window.showWarningMessage(
    inert(`${nameFiles(session.corpus, paths)} could not be read and searched.`),
  );
}
