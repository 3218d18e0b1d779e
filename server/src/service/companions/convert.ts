import { basename, dirname, join, relative } from 'node:path';
import { UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import { COMPANION_FORMATS, formatOf } from '../../formats';
import type { GridForm } from '../../protocol/conversion';
import type { EditReport } from '../../protocol/overview';
import { saveAsPraat } from '../../textgrid/convert';
import { changeEach } from '../rewriter';

interface Output {
  readonly folder: string;
  readonly form: GridForm;
  /** Without it, a grid that exists and differs is left as it is: someone may have worked on it. */
  readonly replaces?: boolean;
}

/** Writes `ID.TextGrid`, in UTF-8, for each grid with its passage. Every id that gets none is named, with the cause. */
export async function convertJoined(corpus: Corpus, output: Output, work: Work): Promise<EditReport> {
  const { companions, workspace } = corpus;
  const paths = corpus.files.grid.filter((path) => formatOf(path).companion);
  const texts = companions.texts;
  for (const [path, cause] of companions.failures)
    throw new UserError(`${basename(path)} cannot be used. ${cause}.`);
  const { terms } = texts.at(0)?.format ?? COMPANION_FORMATS[0];
  if (texts.length === 0 || paths.length === 0)
    throw new UserError(
      `This is no delivery: it has no ${paths.length > 0 ? terms.text : `${terms.grid}s`}.`,
    );

  const ids = new Set(paths.map(stemOf));
  const unmatched = texts
    .filter(({ path }) => corpus.contains(path))
    .flatMap(({ passages }) => passages.filter(({ id }) => !ids.has(id)));
  const convert = (path: string): true => {
    // Several voices may use the same ids.
    const subfolder =
      ids.size < paths.length ? relative(corpus.rootOf(path) ?? dirname(path), dirname(path)) : '';
    const out = join(output.folder, subfolder, `${stemOf(path)}.TextGrid`);
    const annotation = corpus.annotation(path);
    if (annotation.fault) throw new UserError(annotation.fault.message);
    const passage = companions.passageOf(path);
    if (!passage) throw new UserError(`the ${terms.text} has no ${terms.passage} for it`);
    const grid = annotation.join(passage.text)?.standalone();
    if (!grid)
      throw new UserError(`its ${terms.passage} and its tiers do not match. "intona check" shows where`);
    const bytes = saveAsPraat(grid, output.form, true);
    const isInTheWay =
      !output.replaces && workspace.stat(out) && Buffer.compare(workspace.read(out), bytes) !== 0;
    if (isInTheWay) throw new UserError(`${out} exists and differs, so it is left as it is`);
    workspace.write(out, bytes);
    return true;
  };
  const { changedFiles, failures } = await changeEach(paths, work, convert, 'Converting');
  work.cancellation.check();
  return {
    changedFiles,
    failures: [
      ...unmatched.map(({ id }) => `${id}: it has no ${terms.grid}`),
      ...failures.map(({ path, cause }) => `${stemOf(path)}: ${cause}`),
    ],
  };
}
