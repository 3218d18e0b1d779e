import { basename, isAbsolute } from 'node:path';
import type { CancellationToken } from 'vscode-languageserver';
import { getOrAdd } from '../../base/collections';
import { withByteOrderMark } from '../../base/csv';
import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Remarks, ReportRequests, SearchRequests } from '../../protocol/search';
import { scanGrids } from '../../service/editing';
import {
  exclusionList,
  exclusionsOf,
  exportResults,
  fileRows,
  refuseAsTableFile,
  reportCsv,
  summariseExclusions,
  summariseRows,
} from '../../service/export';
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
  const { corpus, analysis, background } = session;
  analysis.followers.push({ afterText: (work) => gridIndex(corpus).prepare(work) });

  function answer<Method extends keyof SearchRequests>(
    method: Method,
    handle: (
      params: SearchRequests[Method]['params'],
      results: Results,
      work: Work,
    ) => SearchRequests[Method]['result'] | Promise<SearchRequests[Method]['result']>,
  ): void {
    session.router.request(
      method,
      async (params: SearchRequests[Method]['params'], token: CancellationToken) => {
        if (typeof params.query !== 'string') throw new UserError('The request has no query.');
        const work = session.workFor(token, params.workDoneToken);
        const options = { lane: LANE, skipsSound: method === 'intona/countResults' } as const;
        return handle(params, await search(corpus, params.query, work, options), work);
      },
    );
  }

  const remarksOf = ({ failures, notes }: Pick<Results, 'failures' | 'notes'>): Remarks => ({
    failures: [
      ...new Set(
        [...corpus.files.unreadableFolders, ...failures].map(
          ({ path, cause }) => `${corpus.nameOf(path)}: ${cause}`,
        ),
      ),
    ],
    notes: [...notes],
  });

  function tablePath(uri: string): string {
    const path = session.pathOf(uri);
    if (!isAbsolute(path))
      throw new UserError('The table must go to a file on the machine that holds the corpus.');
    refuseAsTableFile(corpus, path);
    return path;
  }

  session.router.request('intona/report', ({ uri }: ReportRequests['intona/report']['params']) => {
    if (background.activity || background.wasCancelled)
      throw new UserError(
        'The analysis of the corpus has not finished, so a report would leave findings out.',
      );
    const path = tablePath(uri);
    const listPath = `${path.replace(/\.csv$/i, '')}-exclude.txt`;
    const rows = fileRows(analysis);
    const nameOf = (file: string): string => corpus.nameOf(file);
    // The editor has asked about replacing the report, and not about the list.
    if (!corpus.workspace.stat(path) && corpus.workspace.stat(listPath))
      throw new UserError(`${basename(listPath)} exists, and would be replaced. Name another file.`);
    corpus.workspace.write(path, reportCsv(rows, nameOf));
    const exclusions = exclusionsOf(rows, nameOf);
    corpus.workspace.write(listPath, exclusionList(exclusions, listPath));
    return `Wrote ${basename(path)} (${summariseRows(rows)}). ${basename(listPath)} lists ${summariseExclusions(exclusions)}.`;
  });

  answer(
    'intona/countResults',
    (_, results) => summarise(results) + (results.query.some(needsSound) ? ', before F0 is looked at' : ''),
  );

  answer('intona/search', (_, results) => {
    const uris = new Map<string, string>();
    const hits = listResults(results.files, LISTED_RESULTS).map((result) =>
      hitOf(
        result,
        getOrAdd(uris, result.path, () => session.uriOf(result.path)),
      ),
    );
    return { ...remarksOf(results), summary: summarise(results), count: countResults(results.files), hits };
  });

  answer('intona/replace', async ({ replacement: text }, results, work) => {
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

  answer('intona/export', async ({ uri, withScores, ...options }, results, work) => {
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
