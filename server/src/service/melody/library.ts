import { setTimeout as sleep } from 'node:timers/promises';
import { getOrAdd, lazy } from '../../base/collections';
import type { Measure } from '../../base/config';
import { messageOf, UserError } from '../../base/errors';
import { quietWork, type Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { melodiesOf } from '../../melody/melody';
import { queryOf } from '../../melody/units';
import { type Unit, UNITS } from '../../protocol/melody';
import type { Survey } from '../models/survey';
import { ContourIndex, nearestIn, type IndexPart, type Neighbour } from './contour-index';
import type { Contour, ContourTable, Level } from './contours';
import { type EditedFile, editedGrid, pieceOf } from './edited-file';
import { indexCorpus, linesOf, passagesOf, type IndexedCorpus } from './indexing';
import { starterModel, type MelodyModel } from './models';
import type { Embedders } from './vectors';

/** A file is indexed again once typing has paused for this long. */
const TYPING_PAUSE_MS = 200;
/** A longer `.melody` file is indexed when it is saved, and not as it is typed. */
const LONGEST_FOLLOWED_NOTATION = 200_000;

const newLibrary = (corpus: Corpus): MelodyLibrary => new MelodyLibrary(corpus);

export function melodyLibrary(corpus: Corpus): MelodyLibrary {
  return corpus.queries.ask(newLibrary, corpus);
}

/** The editor's searchable contours: the corpus as it is on disk, overlaid by the files that are open or have changed since. */
class MelodyLibrary {
  /** Why the corpus's other files are missing from the results, while they are. */
  pending: string | undefined = 'the corpus is still being indexed';
  private stored?: IndexedCorpus;
  private storedFingerprint?: string;
  private survey?: Survey;
  /** Counts the changes of the stored indexes. */
  private generation = 0;
  /** Tiers and spans are indexed once someone asks for them, and are then kept like the basic units. */
  private readonly added = new Map<Unit, Promise<ContourIndex | undefined>>();
  private readonly starter = lazy(() => starterModel(this.corpus.workspace));
  private readonly edited = new Map<string, EditedFile>();
  private readonly editedIndexes = new Map<Level, ContourIndex>();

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
    this.survey = survey;
    this.added.clear();
    await this.overlayAll(survey, work);
    return this.stored;
  }

  /** The corpus's contours of any unit, as of the last `build`. Undefined before that has ended. */
  async indexOf(unit: Unit, work: Work): Promise<ContourIndex | undefined> {
    const { stored, survey } = this;
    if (!stored || !survey || stored.indexes.has('line')) return undefined;
    const index = async (): Promise<ContourIndex | undefined> => {
      const options = { units: [unit], model: stored.model };
      return (await indexCorpus(this.corpus, survey.entries.filter(hasSound), work, options)).indexes.get(
        unit,
      );
    };
    // A query's results cannot be followed file by file.
    if (queryOf(unit)) return index();
    const add = async (): Promise<ContourIndex | undefined> => {
      const added = await index().catch((error: unknown) => {
        this.added.delete(unit);
        throw error;
      });
      if (!added || this.stored !== stored) return added;
      stored.indexes.set(unit, added);
      await this.overlayAll(survey, quietWork());
      return added;
    };
    return stored.indexes.get(unit) ?? getOrAdd(this.added, unit, add);
  }

  /** Whether a unit can be searched now. If not, it is indexed in the background. */
  prepare(unit: Unit): boolean {
    // A failure leaves the unit to the next request, which reports it if it waits.
    this.indexOf(unit, quietWork()).catch(() => undefined);
    return this.stored?.indexes.has(unit) === true;
  }

  embeddersOf(level: Level): Embedders {
    return this.stored?.indexes.get(level)?.embedders ?? { embedding: this.model.embedding };
  }

  private async overlayAll(survey: Survey, work: Work): Promise<void> {
    const { revisions } = this.corpus;
    // Their vectors belong to the models before.
    this.generation++;
    this.edited.clear();
    this.editedIndexes.clear();
    for (const path of new Set([...this.corpus.openPaths, ...revisions.changedSince(survey.revision)]))
      await this.overlay(path, work);
  }

  /** Call when a grid or a `.melody` file has changed, come or gone. */
  async follow(path: string, work: Work): Promise<void> {
    await sleep(TYPING_PAUSE_MS);
    await this.overlay(path, work);
  }

  private async overlay(path: string, work: Work): Promise<void> {
    const { corpus, generation } = this;
    const revision = corpus.revisions.current;
    work.cancellation.check();
    const file = await this.contoursNow(path, work).catch((error: unknown) => {
      // A file that has gone has no contours, and one that cannot be read has a finding too.
      if (error instanceof UserError) return { pieces: [] };
      throw error;
    });
    if (generation !== this.generation || !corpus.revisions.isUnchangedSince(revision, path)) return;
    if (file) this.edited.set(path, file);
    else this.edited.delete(path);
    this.editedIndexes.clear();
  }

  /** Undefined where the stored index has all that is worth knowing of the file. */
  private async contoursNow(path: string, work: Work): Promise<EditedFile | undefined> {
    const { corpus } = this;
    if (!corpus.has(path)) return { pieces: [] };
    if (!corpus.isMelody(path)) {
      const annotation = corpus.annotation(path);
      const melodies = melodiesOf(await corpus.takes(annotation));
      const units = new Set([...UNITS, ...this.added.keys()]);
      const file = await editedGrid(
        annotation,
        melodies,
        new Map([...units].map((unit) => [unit, this.embeddersOf(unit)])),
        this.edited.get(path),
        work.cancellation,
      );
      return corpus.isOpen(path)
        ? file
        : { pieces: file.pieces.map(({ level, table, vectors }) => ({ level, table, vectors })) };
    }
    const { audio, pitch } = corpus.files;
    const isSpoken = this.stored ? UNITS.some((unit) => this.has(unit)) : audio.length + pitch.length > 0;
    const text = corpus.text(path);
    if (isSpoken || text.length > LONGEST_FOLLOWED_NOTATION) return undefined;
    const passages = await linesOf(corpus, passagesOf(path, text), work, 'urgent');
    return {
      pieces: passages
        .flatMap(({ tables }) => tables.line ?? [])
        .map((table) => pieceOf(this.embeddersOf('line'), 'line', table)),
    };
  }

  /** Every contour of a level, in the index or two that hold them, with the test for those that are out of date. */
  private parts(unit: Level): IndexPart[] {
    const edited = getOrAdd(this.editedIndexes, unit, () => {
      const pieces = [...this.edited.values()]
        .flatMap((file) => file.pieces)
        .filter(({ level }) => level === unit);
      return new ContourIndex(
        pieces.map(({ table }) => table),
        this.embeddersOf(unit),
        pieces.map(({ vectors }) => vectors),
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
