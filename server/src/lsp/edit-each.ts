import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../base/errors';
import type { Work } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import type { EditReport } from '../protocol/overview';
import type { Session } from './session';

/** Edits many grids in turn. One that fails is named, and the rest go on. `edit` gives whether it changed the grid. */
export async function editEach(
  session: Session,
  paths: readonly string[],
  work: Work,
  edit: (annotation: Annotation, index: number) => Promise<boolean>,
): Promise<EditReport> {
  const report: EditReport = { changedFiles: 0, failures: [] };
  for (const [index, path] of paths.entries()) {
    if (work.cancellation.isCancelled) break;
    try {
      if (await edit(session.corpus.annotation(path), index)) report.changedFiles++;
    } catch (error) {
      report.failures.push(`${session.corpus.nameOf(path)}: ${messageOf(error)}`);
    }
    work.progress('Writing', index + 1, paths.length);
    await nextTurn();
  }
  return report;
}
