import { basename, dirname, join, relative } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { isPhoneFile, stemOf } from '../../corpus/file-kinds';
import type { GridForm } from '../../protocol/conversion';
import type { EditReport } from '../../protocol/overview';
import { saveAsPraat } from '../../textgrid/convert';
import { deliveredGrid } from './convert';

interface DeliveryOutput {
  readonly folder: string;
  readonly form: GridForm;
  /** Without it, a grid that exists and differs is left as it is: someone may have worked on it. */
  readonly replaces?: boolean;
}

/** Writes `ID.TextGrid`, in UTF-8, for each id of a delivery. Every id that gets none is named, with the cause. */
export async function convertDelivery(
  corpus: Corpus,
  output: DeliveryOutput,
  work: Work,
): Promise<EditReport> {
  const { deliveries, workspace } = corpus;
  const paths = corpus.files.grid.filter(isPhoneFile);
  const texts = deliveries.paths.flatMap((path) => deliveries.read(path) ?? []);
  for (const [path, cause] of deliveries.failures)
    throw new UserError(`${basename(path)} cannot be used. ${cause}.`);
  if (texts.length === 0 || paths.length === 0)
    throw new UserError(
      `This is no delivery: it has no ${paths.length > 0 ? 'prosody text' : '.interval files'}.`,
    );

  const ids = new Set(paths.map(stemOf));
  const unmatched = texts
    .filter(({ path }) => corpus.contains(path))
    .flatMap(({ entries }) => entries.filter(({ id }) => !ids.has(id)));
  const report: EditReport = {
    changedFiles: 0,
    failures: unmatched.map(({ id }) => `${id}: it has no .interval file`),
  };
  for (const [index, path] of paths.entries()) {
    // Several voices may use the same ids.
    const subfolder =
      ids.size < paths.length ? relative(corpus.rootOf(path) ?? dirname(path), dirname(path)) : '';
    const out = join(output.folder, subfolder, `${stemOf(path)}.TextGrid`);
    try {
      const grid = deliveredGrid(corpus.annotation(path), deliveries.find(path)?.entry.text);
      const bytes = saveAsPraat(grid, output.form, true);
      const isInTheWay =
        !output.replaces && workspace.stat(out) && Buffer.compare(workspace.read(out), bytes) !== 0;
      if (isInTheWay) throw new UserError(`${out} exists and differs, so it is left as it is`);
      workspace.write(out, bytes);
      report.changedFiles++;
    } catch (error) {
      report.failures.push(`${stemOf(path)}: ${messageOf(error)}`);
    }
    work.progress('Converting', index + 1, paths.length);
    work.cancellation.check();
    await nextTurn();
  }
  return report;
}
