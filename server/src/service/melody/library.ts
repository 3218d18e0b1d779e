import { Cancellation } from '../../base/cancel';
import { getOrAdd, lazy } from '../../base/collections';
import type { Measure } from '../../base/config';
import { messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { UNITS, type Unit } from '../../protocol/melody';
import type { Survey } from '../models/survey';
import type melodyContoursTask from '../tasks/melody-contours';
import { ContourIndex, nearestIn, type IndexPart, type Neighbour } from './contour-index';
import type { Contour, ContourTable } from './contours';
import { indexCorpus, vectorsOf, type IndexedCorpus } from './indexing';
import { starterModel, type MelodyModel } from './models';

type EditedFile = ReadonlyMap<
  Unit,
  { readonly tables: readonly ContourTable[]; readonly vectors: Int8Array }
>;

const libraries = new WeakMap<Corpus, MelodyLibrary>();

export function melodyLibrary(corpus: Corpus): MelodyLibrary {
  const library = libraries.get(corpus) ?? new MelodyLibrary(corpus);
  libraries.set(corpus, library);
  return library;
}

/** The editor's searchable contours: the corpus as it is on disk, overlaid by the grids that are being edited. */
export class MelodyLibrary {
  /** Why the corpus's other files are missing from the results, while they are. */
  pending: string | undefined = 'the corpus is still being indexed';
  private stored?: IndexedCorpus;
  private storedFingerprint?: string;
  private readonly starter = lazy(() => starterModel(this.corpus.workspace));
  private readonly edited = new Map<string, EditedFile>();
  private readonly editedIndexes = new Map<Unit, ContourIndex>();
  private readonly following = new Map<string, Cancellation>();

  constructor(private readonly corpus: Corpus) {}

  get model(): MelodyModel {
    return this.stored?.model ?? this.starter();
  }

  /** Indexes the corpus in the background. Until it ends, the index before it goes on answering. */
  async build(survey: Survey, work: Work): Promise<IndexedCorpus> {
    if (this.stored && this.storedFingerprint === survey.fingerprint) return this.stored;
    const entries = survey.entries.filter(({ audioPath, pitchPath }) => audioPath ?? pitchPath);
    if (!this.stored) this.pending = 'the corpus is still being indexed';
    try {
      this.stored = await indexCorpus(this.corpus, entries, work);
    } catch (error) {
      const cause = work.cancellation.isCancelled ? 'was cancelled' : `failed: ${messageOf(error)}`;
      if (!this.stored) this.pending = `indexing the corpus ${cause}`;
      throw error;
    }
    this.storedFingerprint = survey.fingerprint;
    this.pending = undefined;
    // Their vectors belong to the model before.
    const followed = [...this.following.keys()];
    for (const cancellation of this.following.values()) cancellation.cancel();
    for (const map of [this.following, this.edited, this.editedIndexes]) map.clear();
    await Promise.all(followed.filter((path) => this.corpus.isOpen(path)).map((path) => this.follow(path)));
    return this.stored;
  }

  /** Call when a grid has been opened, edited or closed. The work is done in a worker. */
  async follow(path: string): Promise<void> {
    const { corpus, model } = this;
    const entry = corpus.entry(path);
    if (!entry.audioPath && !entry.pitchPath) return;
    const cancellation = new Cancellation();
    this.following.get(path)?.cancel();
    this.following.set(path, cancellation);
    try {
      const input = {
        entries: [entry],
        units: UNITS,
        unsavedText: corpus.isOpen(path) ? corpus.text(path) : undefined,
      };
      const [contours] = await corpus.jobs.run<typeof melodyContoursTask>(
        'melody-contours',
        input,
        cancellation,
        'urgent',
      );
      const file = new Map<Unit, { tables: readonly ContourTable[]; vectors: Int8Array }>();
      for (const unit of UNITS) {
        const tables = contours.tables[unit] ?? [];
        file.set(unit, {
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

  /** Every contour of a level, in the index or two that hold them, with the test for those that are out of date. */
  private parts(unit: Unit): IndexPart[] {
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

  has(unit: Unit): boolean {
    return this.parts(unit).some(({ index }) => index.hasF0);
  }

  /** Never waits: it searches what has been indexed so far. */
  nearest(example: Contour, unit: Unit, measure: Measure, count: number): Neighbour[] {
    return nearestIn(this.parts(unit), example, measure, count);
  }

  tables(unit: Unit): ContourTable[] {
    return this.parts(unit).flatMap(({ index, isStale }) =>
      index.tables.filter(({ path }) => !isStale?.(path)),
    );
  }
}
