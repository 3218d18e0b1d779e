import type { Cancellation } from '../../base/cancel';
import { groupBy } from '../../base/collections';
import { attempt, type Failure, messageOf } from '../../base/errors';
import { sum } from '../../base/numbers';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { type Entry, hasSound } from '../../corpus/entry';
import { inBatches, type Lane, runEach } from '../../corpus/jobs';
import { SHAPE_BYTES } from '../../melody/shape';
import type { Encoder } from '../../models/embedding/encoder';
import { UNITS, type Unit } from '../../protocol/melody';
import type { Passage } from './tasks/lines';
import { ContourIndex } from './contour-index';
import type { ContourTable, FileContours, Level } from './contours';
import { withResults } from './found-stretches';
import type { MelodyModel } from './models';
import { tasks } from './tasks';
import { corpusModel } from './training';
import type { Embedders } from './vectors';

export interface IndexedCorpus {
  readonly model: MelodyModel;
  /** One for each level that was asked for, or only that of the lines. */
  readonly indexes: Map<Level, ContourIndex>;
  readonly failures: readonly Failure[];
}

/** A task draws about this many characters of notation. */
const PASSAGE_CHARACTERS = 100_000;
/** A task gives this many contours their vectors. */
const GROUP_CONTOURS = 50_000;
/** The encoder is trained on an even sample of at most so many rows, and needs so many. */
const ENCODER_ROWS = { most: 20_000, fewest: 20 };

/** Cuts, trains and indexes in workers. Each of the three steps is cached. */
export async function indexCorpus(
  corpus: Corpus,
  entries: readonly Entry[],
  work: Work,
  options: { units?: readonly Unit[]; model?: MelodyModel } = {},
): Promise<IndexedCorpus> {
  const isWritten = corpus.files.melody.length > 0 && !entries.some(hasSound);
  const wanted: readonly Level[] = isWritten ? ['line'] : (options.units ?? UNITS);
  // The letter embeddings are trained on phrases.
  const units = [
    ...new Set<Unit>([...(options.units ?? UNITS), ...(options.model ? [] : ['phrase' as const])]),
  ];
  const files = await (isWritten
    ? writtenContours(corpus, work)
    : spokenContours(corpus, await withResults(corpus, entries, units, work), units, work));
  const tablesOf = (level: Level): ContourTable[] => files.flatMap(({ tables }) => tables[level] ?? []);
  const sentences = tablesOf(isWritten ? 'line' : 'phrase').flatMap(({ codes }) => codes);
  const model = options.model ?? (await corpusModel(corpus, sentences, work));

  const indexes = new Map<Level, ContourIndex>();
  for (const level of wanted) {
    const tables = tablesOf(level);
    const embedders = { embedding: model.embedding, encoder: await encoderFor(corpus, tables, work) };
    const vectors = await inBatches(corpus.jobs, groupsOf(tables), work, {
      stage: 'Indexing melodies',
      batchSize: 1,
      run: async ([group]) => [await vectorsOf(corpus, embedders, group, work.cancellation)],
    });
    indexes.set(level, new ContourIndex(tables, embedders, vectors));
  }
  return { model, indexes, failures: files.flatMap(({ failures }) => failures) };
}

/** Runs of tables with about `GROUP_CONTOURS` contours. */
function groupsOf(tables: readonly ContourTable[]): ContourTable[][] {
  let before = 0;
  return [...groupBy(tables, ({ codes }) => Math.floor((before += codes.length) / GROUP_CONTOURS)).values()];
}

function spokenContours(
  corpus: Corpus,
  entries: readonly Entry[],
  units: readonly Unit[],
  work: Work,
): Promise<FileContours[]> {
  const inputs = entries.map((entry) => ({ entry, units }));
  return runEach(corpus.jobs, tasks.contours, inputs, work, {
    stage: 'Coding melodies',
    batchSize: 50,
    recover: ({ entry: { path } }, error) => ({ tables: {}, failures: [{ path, cause: messageOf(error) }] }),
  });
}

async function writtenContours(corpus: Corpus, work: Work): Promise<FileContours[]> {
  const failures: Failure[] = [];
  const passages = corpus.files.melody.flatMap(
    (path) =>
      attempt(
        () => passagesOf(path, corpus.text(path)),
        (cause) => void failures.push({ path, cause }),
      ) ?? [],
  );
  return [{ tables: {}, failures }, ...(await linesOf(corpus, passages, work, 'background'))];
}

export function passagesOf(path: string, text: string): Passage[] {
  const passages: Passage[] = [];
  let [start, firstLine, lineCount] = [0, 0, 0];
  for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n|$/g)) {
    lineCount++;
    if (lineEnd && index - start < PASSAGE_CHARACTERS) continue;
    passages.push({ path, firstLine, text: text.slice(start, index) });
    [start, firstLine] = [index + lineEnd.length, lineCount];
  }
  return passages;
}

export function linesOf(
  corpus: Corpus,
  passages: readonly Passage[],
  work: Work,
  lane: Lane,
): Promise<FileContours[]> {
  return runEach(corpus.jobs, tasks.lines, passages, work, { stage: 'Reading melodies', batchSize: 1, lane });
}

async function vectorsOf(
  corpus: Corpus,
  embedders: Embedders,
  tables: readonly ContourTable[],
  cancellation: Cancellation,
): Promise<Int8Array> {
  const lines = tables.filter(({ codes }) => codes.length > 0).map(({ codes }) => `${codes.join('\n')}\n`);
  if (lines.length === 0) return new Int8Array();
  const shapes = joined(embedders.encoder ? tables.map((table) => table.shapes) : []);
  return corpus.jobs.run(tasks.vectors, { embedders, lines, shapes }, cancellation);
}

async function encoderFor(
  corpus: Corpus,
  tables: readonly ContourTable[],
  work: Work,
): Promise<Encoder | undefined> {
  const changes = sampleOf(tables.flatMap(({ shapeChanges }) => shapeChanges ?? []));
  if (changes.length < ENCODER_ROWS.fewest * SHAPE_BYTES) return undefined;
  const shapes = sampleOf(tables.map((table) => table.shapes));
  return corpus.jobs.run(tasks.encoder, { shapes, changes }, work.cancellation);
}

/** Rows of zeros are contours without F0. */
function sampleOf(parts: readonly Int8Array[]): Int8Array {
  const all = joined(parts);
  const step = SHAPE_BYTES * Math.ceil(all.length / SHAPE_BYTES / ENCODER_ROWS.most);
  const rows: Int8Array[] = [];
  for (let at = 0; at < all.length; at += step) rows.push(all.subarray(at, at + SHAPE_BYTES));
  return joined(rows.filter((row) => row.some(Boolean)));
}

function joined(parts: readonly Int8Array[]): Int8Array {
  const whole = new Int8Array(sum(parts.map(({ length }) => length)));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
