import { inert } from '../../base/notification';
import { countOf } from '../../base/units';
import { type DiskResult, renameOnDisk, undoRewrites } from '../../service/editing/rename-on-disk';
import type { Subject } from '../../service/editing/uses';
import { mention } from '../../textgrid/spelling';
import type { Session } from '../session';

const MOST_NAMED_FILES = 3;

/** Files that the editor would damage are no part of its edit. The server rewrites them, if the user says so. */
export async function offerRenameOnDisk(
  session: Session,
  paths: string[],
  subject: Subject,
  newName: string,
): Promise<void> {
  const { window } = session.connection;
  const oldName = mention(subject.label ?? subject.tierName);
  const offer =
    `The rename leaves out ${listOf(session, paths)}, whose encoding or line ends the editor would alter. ` +
    `Intona can change ${oldName} to ${mention(newName)} there itself, and keep every other byte.`;
  if (!(await window.showWarningMessage(inert(offer), { title: 'Rename on Disk' }))) return;

  const { rewrites } = settle(session, renameOnDisk(session.corpus, paths, subject, newName));
  if (rewrites.length === 0) return;
  const report = `Renamed ${oldName} in ${countOf(rewrites.length, 'file')} on disk.`;
  if (await window.showInformationMessage(inert(report), { title: 'Undo' })) {
    settle(session, undoRewrites(session.corpus, rewrites));
  }
}

function settle({ rechecker, connection }: Session, result: DiskResult): DiskResult {
  const { rewrites, failures } = result;
  for (const { path } of rewrites) void rechecker.recheck(path);
  for (const failure of failures) connection.console.warn(failure);
  if (failures.length > 0) {
    const shown = failures.slice(0, MOST_NAMED_FILES).join(' ');
    connection.window.showErrorMessage(
      inert(`${countOf(failures.length, 'file')} stayed unchanged. ${shown}`),
    );
  }
  return result;
}

export function reportUnread(session: Session, paths: readonly string[]): void {
  if (paths.length === 0) return;
  session.connection.window.showWarningMessage(
    inert(`${listOf(session, paths)} could not be read and searched.`),
  );
}

function listOf({ corpus }: Session, paths: readonly string[]): string {
  const names = paths.slice(0, MOST_NAMED_FILES).map((path) => corpus.nameOf(path));
  return `${countOf(paths.length, 'file')} (${names.join(', ')}${paths.length > names.length ? '…' : ''})`;
}
