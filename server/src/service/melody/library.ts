import { Cancellation } from '../../base/cancel';
import { getOrAdd, lazy } from '../../base/collections';
import type { Measure } from '../../base/config';
import { messageOf } from '../../base/errors';
import { quietWork, type Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { UNITS } from '../../protocol/melody';
import type { Survey } from '../models/survey';
import { ContourIndex, nearestIn, type IndexPart, type Neighbour } from './contour-index';
import type { Contour, ContourTable, FileContours, Level } from './contours';
import { indexCorpus, linesOf, passagesOf, vectorsOf, type IndexedCorpus } from './indexing';
import { starterModel, type MelodyModel } from './models';
import { tasks } from './tasks';

type EditedFile = ReadonlyMap<
  Level,
  { readonly tables: readonly ContourTable[]; readonly vectors: Int8Array }
>;

/** A longer `.melody` file is indexed when it is saved, and not as it is typed. */
const LONGEST_FOLLOWED_NOTATION = 200_000;

const libraries = new WeakMap<Corpus, MelodyLibrary>();

export function melodyLibrary(corpus: Corpus): MelodyLibrary {
  const library = libraries.get(corpus) ?? new MelodyLibrary(corpus);
  libraries.set(corpus, library);
  return library;
}

/** The editor's searchable contours: the corpus as it is on disk, overlaid by the grids that are being edited. */
class MelodyLibrary {
  /** Why the corpus's other files are missing from the results, while they are. */
  pending: string | undefined = 'the corpus is still being indexed';
  private stored?: IndexedCorpus;
  private storedFingerprint?: string;
  private readonly starter = lazy(() => starterModel(this.corpus.workspace));
  private readonly edited = new Map<string, EditedFile>();
  private readonly editedIndexes = new Map<Level, ContourIndex>();
  private readonly following = new Map<string, Cancellation>();

  constructor(private readonly corpus: Corpus) {}

  get model(): MelodyModel {
    return this.stored?.model ?? this.starter();
  }

  /** Indexes the corpus in the background. Until it ends, the index before it goes on answering. */
  async build(survey: Survey, work: Work): Promise<IndexedCorpus> {
    const { files, workspace } = this.corpus;
    const fingerprint = [
      survey.fingerprint,
      ...files.melody.map((path) => path + workspace.stat(path)?.stamp),
    ].join();
    if (this.stored && this.storedFingerprint === fingerprint) return this.stored;
    const entries = survey.entries.filter(hasSound);
    if (!this.stored) this.pending = 'the corpus is still being indexed';
    try {
      this.stored = await indexCorpus(this.corpus, entries, work);
    } catch (error) {
      const cause = work.cancellation.isCancelled ? 'was cancelled' : `failed: ${messageOf(error)}`;
      if (!this.stored) this.pending = `indexing the corpus ${cause}`;
      throw error;
    }
    this.storedFingerprint = fingerprint;
    this.pending = undefined;
    // Their vectors belong to the model before.
    const followed = [...this.following.keys()];
    for (const cancellation of this.following.values()) cancellation.cancel();
    for (const map of [this.following, this.edited, this.editedIndexes]) map.clear();
    await Promise.all(followed.filter((path) => this.corpus.isOpen(path)).map((path) => this.follow(path)));
    return this.stored;
  }

  /** Call when a grid or a `.melody` file has been opened, edited or closed. The work is done in a worker. */
  async follow(path: string): Promise<void> {
    const { corpus, model } = this;
    const cancellation = new Cancellation();
    this.following.get(path)?.cancel();
    this.following.set(path, cancellation);
    try {
      const contours = await this.currentContours(path, cancellation);
      if (!contours) return this.forget(path);
      const file = new Map<Level, { tables: readonly ContourTable[]; vectors: Int8Array }>();
      for (const level of [...UNITS, 'line'] as const) {
        const tables = contours[level] ?? [];
        file.set(level, {
          tables,
          vectors: await vectorsOf(corpus, model.embedding, tables, cancellation, 'urgent'),
        });
      }
      cancellation.check();
      this.edited.set(path, file);
      this.editedIndexes.clear();
    } catch (error) {
      if (!cancellation.isCancelled) throw error;
    }
  }

  /** Undefined where the stored index has all that is worth knowing of the file. */
  private async currentContours(
    path: string,
    cancellation: Cancellation,
  ): Promise<FileContours['tables'] | undefined> {
    const { corpus } = this;
    const unsavedText = corpus.isOpen(path) ? corpus.text(path) : undefined;
    if (corpus.isMelody(path)) {
      const { audio, pitch } = corpus.files;
      const isSpoken = this.stored ? UNITS.some((unit) => this.has(unit)) : audio.length + pitch.length > 0;
      if (isSpoken || unsavedText === undefined || unsavedText.length > LONGEST_FOLLOWED_NOTATION)
        return undefined;
      const work = { ...quietWork(), cancellation };
      const passages = await linesOf(corpus, passagesOf(path, unsavedText), work, 'urgent');
      return { line: passages.flatMap(({ tables }) => tables.line ?? []) };
    }
    const input = { entries: [corpus.entry(path)], units: UNITS, unsavedText };
    if (!hasSound(input.entries[0])) return undefined;
    const [{ tables }] = await corpus.jobs.run(tasks.contours, input, cancellation, 'urgent');
    return tables;
  }

  private forget(path: string): void {
    if (this.edited.delete(path)) this.editedIndexes.clear();
  }

  /** Every contour of a level, in the index or two that hold them, with the test for those that are out of date. */
  private parts(unit: Level): IndexPart[] {
    const edited = getOrAdd(this.editedIndexes, unit, () => {
      const files = [...this.edited.values()].flatMap((file) => file.get(unit) ?? []);
      return new ContourIndex(
        files.flatMap(({ tables }) => tables),
        this.model.embedding,
        files.map(({ vectors }) => vectors),
      );
    });
    const stored = this.stored?.indexes.get(unit);
    return [
      { index: edited },
      ...(stored ? [{ index: stored, isStale: (path: string) => this.edited.has(path) }] : []),
    ];
  }

  has(unit: Level): boolean {
    return this.parts(unit).some(({ index }) => index.hasF0);
  }

  /** Never waits: it searches what has been indexed so far. */
  nearest(example: Contour, unit: Level, measure: Measure, count: number): Neighbour[] {
    return nearestIn(this.parts(unit), example, measure, count);
  }

  tables(unit: Level): ContourTable[] {
    return this.parts(unit).flatMap(({ index, isStale }) =>
      index.tables.filter(({ path }) => !isStale?.(path)),
    );
  }
}
