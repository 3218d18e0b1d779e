import { basename } from 'node:path';
import { csvLine } from '../../base/csv';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { extensionOf, kindOf } from '../../corpus/file-kinds';
import type { Lane } from '../../corpus/jobs';
import { mention } from '../../textgrid/spelling';
import type { TrainedJudge } from '../models/flags';
import { nameFiles } from '../name-files';
import { measureResults } from '../search/measure-results';
import { countResults, type Results } from '../search/results';
import { CsvWriter } from './csv-writer';
import { type Export, exportFiles, type FileTableOptions } from './file-tables';
import { tierColumns } from './other-tiers';
import { contourTable, intervalTable } from './tables';

interface ExportOptions extends FileTableOptions {
  /** The models whose scores get columns. */
  readonly trainedJudges: readonly TrainedJudge[];
  readonly lane?: Lane;
}

const DEFAULT_POINTS = { intervals: 10, contours: 20 };
const MAX_POINTS = 1000;

/** Search results as CSV, made as it is read. What would stop the export is thrown before any of it is made. */
export function exportResults(corpus: Corpus, results: Results, options: ExportOptions, work: Work): Export {
  const { table = 'intervals', withF0 = true, withProsody, trainedJudges, lane } = options;
  if (table !== 'durations' && options.frames) throw new UserError('Only the table of durations has frames.');
  if (withProsody && (table !== 'intervals' || !withF0))
    throw new UserError('The prosodic measures belong to the table of intervals, with F0.');
  if (table !== 'intervals' && table !== 'contours') {
    if (trainedJudges.length > 0 || options.points)
      throw new UserError(`The table of ${table} holds no F0 and no scores.`);
    return exportFiles(corpus, results, options, work);
  }
  const { points = DEFAULT_POINTS[table] } = options;
  if (!Number.isInteger(points) || points < 1 || points > MAX_POINTS)
    throw new UserError(`F0 is sampled at 1 to ${countOf(MAX_POINTS, 'point')}.`);
  const { files } = results;
  const silent = withF0
    ? files.map(({ grid }) => grid.path).filter((path) => !hasSound(corpus.entry(path)))
    : [];
  const isLong = table === 'contours';
  if (isLong && (!withF0 || trainedJudges.length > 0))
    throw new UserError('The table of contours holds F0, and no scores.');
  if (isLong && silent.length > 0 && silent.length === files.length)
    throw new UserError(
      'Contours need a recording, a PitchTier or a Pitch file, and no matching grid has one.',
    );

  const tiers = isLong ? { names: [], notes: [] } : tierColumns(files);
  const sampling = withF0 ? { points, fillsGaps: isLong, withProsody } : undefined;
  const form = isLong ? contourTable(points) : intervalTable(tiers.names, sampling, trainedJudges);
  const wanted = { sampling, trainedJudges };
  const failures = [...results.failures];
  const notes = [...results.notes, ...tiers.notes];
  if (silent.length > 0)
    notes.push(`F0 is empty for want of a recording or an F0 file in ${nameFiles(corpus, silent)}.`);

  const out = new CsvWriter();

  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield Buffer.from(csvLine(form.columns));
    for await (const { file, measured } of measureResults(corpus, files, wanted, work, lane)) {
      failures.push(...measured.failures);
      for (const chunk of form.write(out, file, options.nameOf(file.grid.path), measured)) {
        yield chunk;
        work.cancellation.check();
      }
    }
    yield out.take();
    const leftOut = isLong ? countResults(files) - out.rowCount / points : 0;
    if (leftOut > 0) notes.push(`${countOf(leftOut, 'item has', 'items have')} no F0, and so no contour.`);
  }
  return { chunks: chunks(), failures, notes, countRows: () => out.rowCount };
}

/** A slip in a file's name must not cost a grid, a recording, a prosody text or the settings. */
export function refuseAsTableFile(corpus: Corpus, path: string): void {
  if (kindOf(path) || extensionOf(path) === 'json' || corpus.companions.has(path))
    throw new UserError(`${mention(basename(path))} is a name for a part of a corpus. Name a .csv file.`);
}
