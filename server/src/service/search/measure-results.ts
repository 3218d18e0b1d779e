import { messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { type Lane, runEach } from '../../corpus/jobs';
import { timesAt } from '../../textgrid/items';
import type { Measured, Wanted } from './tasks/measure-items';
import { countResults, type FileResults } from './results';
import { tasks } from './tasks';
import type { FileItems } from '../export/scores';

/** About this many results are measured before any is handed on, which bounds memory. */
const RESULTS_AT_ONCE = 20_000;
const NOTHING: Measured = { measures: [], scores: [], failures: [] };

/** Gives each file with what workers measured of its results, in order. */
export async function* measureResults(
  corpus: Corpus,
  files: readonly FileResults[],
  wanted: Wanted,
  work: Work,
  lane?: Lane,
): AsyncGenerator<{ file: FileResults; measured: Measured }> {
  const hasModels = (wanted.trainedJudges?.length ?? 0) > 0;
  const needsWorker = ({ grid }: FileResults): boolean =>
    hasModels || (wanted.sampling !== undefined && hasSound(corpus.entry(grid.path)));
  const stage = 'Measuring';

  for (let [from, to] = [0, 0]; from < files.length; from = to) {
    for (let count = 0; to < files.length && (count < RESULTS_AT_ONCE || to - from < 2 * corpus.jobs.width);)
      count += countResults([files[to++]]);
    const part = files.slice(from, to);
    const sent = part.filter(needsWorker);
    const overall: Work = { ...work, progress: (_, done) => work.progress(stage, from + done, files.length) };
    const inputs = sent.map((file) => ({ ...wanted, ...itemsIn(corpus, file) }));
    if (inputs.some(({ entry }) => entry.audioPath)) corpus.beforeListening();
    const outcomes = await runEach(corpus.jobs, tasks.measureItems, inputs, overall, {
      stage,
      // Models are copied for every task.
      batchSize: hasModels ? 400 : 16,
      lane,
      recover: ({ entry: { path } }, error) => ({
        ...NOTHING,
        failures: [{ path, cause: `It could not be measured: ${messageOf(error)}` }],
      }),
    });
    const byFile = new Map(sent.map((file, index) => [file, outcomes[index]]));
    for (const file of part) yield { file, measured: byFile.get(file) ?? NOTHING };
  }
}

function itemsIn(corpus: Corpus, { grid, selections }: FileResults): FileItems {
  return {
    entry: corpus.entry(grid.path),
    unsavedText: corpus.isOpen(grid.path) ? corpus.text(grid.path) : undefined,
    items: selections.flatMap(({ track, ats }) => {
      const speakerAt = grid.speakersOf(track);
      return ats.map((at) => ({ ...timesAt(track, at), speaker: speakerAt(at) }));
    }),
  };
}
