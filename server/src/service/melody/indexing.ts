import type { Cancellation } from '../../base/cancel';
import { messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { inBatches, type Lane } from '../../corpus/jobs';
import type { Embedding } from '../../models/embedding/model';
import { UNITS, type Unit } from '../../protocol/melody';
import type melodyContoursTask from '../tasks/melody-contours';
import type melodyVectorsTask from '../tasks/melody-vectors';
import { ContourIndex } from './contour-index';
import type { ContourTable } from './contours';
import { corpusModel, type MelodyModel } from './models';
import type { Failure } from './sources';

export interface IndexedCorpus {
  readonly model: MelodyModel;
  /** One for each level that was asked for. */
  readonly indexes: ReadonlyMap<Unit, ContourIndex>;
  readonly failures: readonly Failure[];
}

/** Cuts, trains and indexes in workers. Each of the three steps is cached. */
export async function indexCorpus(
  corpus: Corpus,
  entries: readonly Entry[],
  work: Work,
  options: { units?: readonly Unit[]; model?: MelodyModel } = {},
): Promise<IndexedCorpus> {
  const wanted = options.units ?? UNITS;
  const units = UNITS.filter((unit) => wanted.includes(unit) || unit === 'phrase');
  const files = await inBatches(corpus.jobs, entries, work, {
    stage: 'Coding melodies',
    batchSize: 50,
    run: (batch) =>
      corpus.jobs.run<typeof melodyContoursTask>(
        'melody-contours',
        { entries: batch, units },
        work.cancellation,
      ),
    recover: ({ path }, error) => ({ tables: {}, failures: [{ path, cause: messageOf(error) }] }),
  });
  const tablesOf = (unit: Unit): ContourTable[] => files.flatMap(({ tables }) => tables[unit] ?? []);
  const model =
    options.model ??
    (await corpusModel(
      corpus,
      tablesOf('phrase').flatMap(({ codes }) => codes),
      work,
    ));

  const indexes = await inBatches(corpus.jobs, wanted, work, {
    stage: 'Indexing melodies',
    batchSize: 1,
    async run([unit]) {
      const tables = tablesOf(unit);
      const vectors = await vectorsOf(corpus, model.embedding, tables, work.cancellation, 'background');
      return [[unit, new ContourIndex(tables, model.embedding, [vectors])] as const];
    },
  });
  return { model, indexes: new Map(indexes), failures: files.flatMap(({ failures }) => failures) };
}

/** Only the background lane's are cached: the urgent lane serves texts that are being typed. */
export async function vectorsOf(
  corpus: Corpus,
  embedding: Embedding,
  tables: readonly ContourTable[],
  cancellation: Cancellation,
  lane: Lane,
): Promise<Int8Array> {
  const lines = tables.filter(({ codes }) => codes.length > 0).map(({ codes }) => `${codes.join('\n')}\n`);
  if (lines.length === 0) return new Int8Array();
  const input = { embedding, lines, isWorthCaching: lane === 'background' };
  return corpus.jobs.run<typeof melodyVectorsTask>('melody-vectors', input, cancellation, lane);
}
