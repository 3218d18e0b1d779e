// The tables whose rows are whole files, or speakers.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getOrAdd } from '../../base/collections';
import { type Cell, csvLine } from '../../base/csv';
import { type Failure, UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { TableOptions } from '../../protocol/search';
import { nameFiles } from '../name-files';
import type { FileResults, Results } from '../search/results';
import { DURATION_COLUMNS, durationRow } from './durations';
import { refuseFaultyFrames } from './frames';
import { type Pace, paceOf, RATE_COLUMNS, rateCells } from './rates';

/** The failures, notes and count are complete once `chunks` has ended. */
export interface Export {
  readonly chunks: AsyncIterable<Uint8Array>;
  readonly failures: readonly Failure[];
  readonly notes: readonly string[];
  countRows(): number;
}

export interface FileTableOptions extends TableOptions {
  /** How the table names a file. */
  nameOf(path: string): string;
}

interface FileTable {
  readonly columns: readonly string[];
  readonly notes?: readonly string[];
  rowsOf(annotation: Annotation, file: FileResults): Cell[][] | Promise<Cell[][]>;
  lastRows?(): Cell[][];
}

/** A table of the files that have results. A file that cannot be measured is named, and has no row. */
export function exportFiles(corpus: Corpus, results: Results, options: FileTableOptions, work: Work): Export {
  const table = options.table === 'durations' ? durations(corpus, results, options) : rates(corpus, options);
  const failures = [...results.failures];
  const unmatched = corpus.files.grid.length - results.files.length - failures.length;
  const notes = [...results.notes, ...(table.notes ?? [])];
  if (unmatched > 0)
    notes.push(`${countOf(unmatched, 'grid has', 'grids have')} no matching label, and so no row.`);
  let rowCount = 0;
  const bytesOf = (rows: Cell[][]): Uint8Array => {
    rowCount += rows.length;
    return Buffer.from(rows.map(csvLine).join(''));
  };

  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield Buffer.from(csvLine(table.columns));
    for (const [at, file] of results.files.entries()) {
      const { path } = file.grid;
      try {
        const annotation = corpus.annotation(path);
        if (annotation.fault) throw new UserError(annotation.fault.message);
        yield bytesOf(await table.rowsOf(annotation, file));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        failures.push({ path, cause: `It has no row: ${error.message}` });
      }
      work.progress('Measuring', at + 1, results.files.length);
      await nextTurn();
      work.cancellation.check();
    }
    yield bytesOf(table.lastRows?.() ?? []);
  }
  return { chunks: chunks(), failures, notes, countRows: () => rowCount };
}

function durations(corpus: Corpus, { files }: Results, options: FileTableOptions): FileTable {
  const frames = refuseFaultyFrames(options.frames ?? {});
  const silent = files.map(({ grid }) => grid.path).filter((path) => !corpus.entry(path).audioPath);
  if (silent.length < files.length) corpus.beforeListening();
  return {
    columns: DURATION_COLUMNS,
    notes:
      silent.length > 0
        ? [`For want of a recording, the grid's length is used in ${nameFiles(corpus, silent)}.`]
        : [],
    async rowsOf(annotation, { selections }) {
      const names = new Set(options.isTierNamed ? selections.map(({ track }) => track.name) : []);
      if (names.size > 1) throw new UserError('several of its tiers go by that name');
      const tier = annotation.grid.tiers.find(({ name }) => names.has(name));
      return [await durationRow(corpus, annotation, { frames, tier, nameOf: options.nameOf })];
    },
  };
}

function rates(corpus: Corpus, { table, nameOf }: FileTableOptions): FileTable {
  const pacesIn = ({ speeches, path }: Annotation): [speaker: string, pace: Pace][] => {
    const spoken = speeches.filter(({ phrases }) => phrases.length > 0);
    if (spoken.length === 0) throw new UserError('no tier of it holds phrases, words, syllables or phones');
    return spoken.map((speech) => [
      speech.speaker || corpus.entry(path).defaultSpeaker,
      paceOf(speech, spoken),
    ]);
  };
  if (table === 'files') {
    return {
      columns: ['file', 'speaker', ...RATE_COLUMNS],
      rowsOf: (annotation) =>
        pacesIn(annotation).map(([speaker, pace]) => [
          nameOf(annotation.path),
          speaker,
          ...rateCells([pace]),
        ]),
    };
  }
  const bySpeaker = new Map<string, Pace[]>();
  return {
    columns: ['speaker', 'files', ...RATE_COLUMNS],
    rowsOf(annotation) {
      for (const [speaker, pace] of pacesIn(annotation)) getOrAdd(bySpeaker, speaker, () => []).push(pace);
      return [];
    },
    lastRows: () => [...bySpeaker].map(([speaker, paces]) => [speaker, paces.length, ...rateCells(paces)]),
  };
}
