import { setTimeout as sleep } from 'node:timers/promises';
import { getOrAdd, lazy } from '../../base/collections';
import type { Measure } from '../../base/config';
import { messageOf, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { hasSound } from '../../corpus/entry';
import { melodiesOf } from '../../melody/melody';
import { UNITS } from '../../protocol/melody';
import type { Survey } from '../models/survey';
import { ContourIndex, nearestIn, type IndexPart, type Neighbour } from './contour-index';
import type { Contour, ContourTable, Level } from './contours';
import { type EditedFile, editedGrid, pieceOf } from './edited-file';
import { indexCorpus, linesOf, passagesOf, type IndexedCorpus } from './indexing';
import { starterModel, type MelodyModel } from './models';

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
  private readonly starter = lazy(() => starterModel(this.corpus.workspace));
  private readonly edited = new Map<string, EditedFile>();
  private readonly editedIndexes = new Map<Level, ContourIndex>();

  constructor(private readonly corpus: Corpus) {}

  get model(): MelodyModel {
    return this.stored?.model ?? this.starter();
  }

  /** Indexes the corpus in the background. Until it ends, the index before it goes on answering. */
  async build(survey: Survey, work: Work): Promise<IndexedCorpus> {
    const { files, workspace, revisions } = this.corpus;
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
    this.edited.clear();
    this.editedIndexes.clear();
    for (const path of new Set([...this.corpus.openPaths, ...revisions.changedSince(survey.revision)]))
      await this.overlay(path, work);
    return this.stored;
  }

  /** Call when a grid or a `.melody` file has changed, come or gone. */
  async follow(path: string, work: Work): Promise<void> {
    await sleep(TYPING_PAUSE_MS);
    await this.overlay(path, work);
  }

  private async overlay(path: string, work: Work): Promise<void> {
    const { corpus, model } = this;
    const revision = corpus.revisions.current;
    work.cancellation.check();
    const file = await this.contoursNow(path, work).catch((error: unknown) => {
      // A file that has gone has no contours, and one that cannot be read has a finding too.
      if (error instanceof UserError) return { pieces: [] };
      throw error;
    });
    if (model !== this.model || !corpus.revisions.isUnchangedSince(revision, path)) return;
    if (file) this.edited.set(path, file);
    else this.edited.delete(path);
    this.editedIndexes.clear();
  }

  /** Undefined where the stored index has all that is worth knowing of the file. */
  private async contoursNow(path: string, work: Work): Promise<EditedFile | undefined> {
    const { corpus } = this;
    const { embedding } = this.model;
    if (!corpus.has(path)) return { pieces: [] };
    if (!corpus.isMelody(path)) {
      const annotation = corpus.annotation(path);
      const melodies = melodiesOf(await corpus.takes(annotation));
      const file = await editedGrid(
        annotation,
        melodies,
        embedding,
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
        .map((table) => pieceOf(embedding, 'line', table)),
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
        this.model.embedding,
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
