import { basename, isAbsolute } from 'node:path';
import { withByteOrderMark } from '../../base/csv';
import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import { memoise } from '../../prosody/memo';
import type { Remarks } from '../../protocol/search';
import { scanGrids } from '../../service/editing';
import { exportResults, FileReport, refuseAsTableFile } from '../../service/export';
import {
  countResults,
  gridIndex,
  hitOf,
  listResults,
  needsSound,
  planReplacement,
  replacementEdits,
  type Results,
  search,
  summarise,
} from '../../service/search';
import { mention } from '../../textgrid/spelling';
import { CorpusEdit } from '../editing/corpus-edit';
import type { Session } from '../session';

/** Replacing and exporting take all the results. */
const LISTED_RESULTS = 2000;
/** The editor opens every file that it edits, and lists every change in its preview. */
const MOST_PREVIEWED = { files: 2000, changes: 50_000 };
/** The pool may be busy with training for minutes. */
const LANE = 'urgent';

export function registerSearch(session: Session): void {
  const { router, corpus, analysis, background } = session;
  analysis.followers.push({ afterText: (work) => gridIndex(corpus).prepare(work) });

  function find(query: string, work: Work, skipsSound = false): Promise<Results> {
    if (typeof query !== 'string') throw new UserError('The request has no query.');
    return search(corpus, query, work, { lane: LANE, skipsSound });
  }

  const remarksOf = ({ failures, notes }: Pick<Results, 'failures' | 'notes'>): Remarks => ({
    failures: [...new Set(session.describe([...corpus.files.unreadableFolders, ...failures]))],
    notes: [...notes],
  });

  function tablePath(uri: string): string {
    const path = session.pathOf(uri);
    if (!isAbsolute(path))
      throw new UserError('The table must go to a file on the machine that holds the corpus.');
    refuseAsTableFile(corpus, path);
    return path;
  }

  router.request('intona/report', ({ uri }) => {
    if (background.activity || background.wasCancelled)
      throw new UserError(
        'The analysis of the corpus has not finished, so a report would leave findings out.',
      );
    const path = tablePath(uri);
    const listPath = `${path.replace(/\.csv$/i, '')}-exclude.txt`;
    const report = new FileReport(analysis, (file) => corpus.nameOf(file));
    // The editor has asked about replacing the report, and not about the list.
    if (!corpus.workspace.stat(path) && corpus.workspace.stat(listPath))
      throw new UserError(`${basename(listPath)} exists, and would be replaced. Name another file.`);
    corpus.workspace.write(path, report.csv);
    const excluded = report.writeExclusions(corpus.workspace, listPath);
    return `Wrote ${basename(path)} (${report.summary}). ${basename(listPath)} lists ${excluded}.`;
  });

  router.request('intona/countResults', async ({ query }, work) => {
    const results = await find(query, work, true);
    return summarise(results) + (results.query.some(needsSound) ? ', before F0 is looked at' : '');
  });

  router.request('intona/search', async ({ query }, work) => {
    const results = await find(query, work);
    const uriOf = memoise((path) => session.uriOf(path));
    const hits = listResults(results.files, LISTED_RESULTS).map((result) =>
      hitOf(result, uriOf(result.path)),
    );
    return { ...remarksOf(results), summary: summarise(results), count: countResults(results.files), hits };
  });

  router.request('intona/replace', async ({ query, replacement: text }, work) => {
    const results = await find(query, work);
    if (results.files.length > MOST_PREVIEWED.files || countResults(results.files) > MOST_PREVIEWED.changes)
      throw new UserError(
        `${summarise(results)} are too many to preview. Narrow the search, or use intona find --replace in a terminal.`,
      );
    const replacement = await planReplacement(corpus, results, text, work);
    if (replacement.size === 0) return { ...remarksOf(results), edit: null };
    const editsOf = (annotation: Annotation): SpanEdit[] =>
      replacementEdits(annotation, replacement.get(annotation.path) ?? []);
    const edit = new CorpusEdit(session);
    const [unread] = await scanGrids(
      corpus,
      [...replacement.keys()],
      work.cancellation,
      (annotation) => void edit.add(annotation, editsOf(annotation)),
    );
    if (unread !== undefined) throw new UserError(`${corpus.nameOf(unread)} can no longer be read.`);
    const label = `Replace in ${countOf(replacement.size, 'file')}`;
    return {
      ...remarksOf(results),
      edit: edit.finish(label, `replace the results with ${mention(text)}`, editsOf),
    };
  });

  router.request('intona/export', async ({ query, uri, withScores, ...options }, work) => {
    const results = await find(query, work);
    const path = tablePath(uri);
    // It gives each speaker's mean and spread of F0.
    if (options.withProsody) await analysis.survey(work, true);
    const trainedJudges = withScores ? analysis.trainedJudges : [];
    const lane = background.activity ? LANE : 'background';
    const csv = exportResults(
      corpus,
      results,
      { ...options, trainedJudges, lane, nameOf: (grid) => corpus.nameOf(grid) },
      work,
    );
    await corpus.workspace.writeChunks(path, withByteOrderMark(csv.chunks));
    const remarks = remarksOf(csv);
    if (withScores && background.activity)
      remarks.notes.push('Models that are still in training gave no scores.');
    else if (withScores && trainedJudges.length === 0)
      remarks.notes.push('No model is trained, so there are no scores.');
    return { ...remarks, rowCount: csv.countRows() };
  });
}
