import { basename, dirname, join, sep } from 'node:path';
import { getOrAdd, groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { extensionOf, kindOf, stemOf } from '../../corpus/file-kinds';
import { recordingsWithoutGrid } from '../check/pairing';
import { parseTiers, type TierOutline, usualTiers } from './tiers';

const LONGEST_BYTE_ORDER_MARK = 3;

export interface PlannedGrid {
  readonly path: string;
  readonly audioPath: string;
  readonly tiers: readonly TierOutline[];
  /** The empty file that it goes into, if one was named. */
  readonly empty?: Annotation;
}

/** How the recordings of one folder are annotated so far. */
interface Custom {
  readonly gridByRecording: ReadonlyMap<string, string>;
  /** Where their grids are kept. */
  readonly gridFolder: string;
  readonly tiers: readonly TierOutline[];
}

/** A grid for each recording that is named, or is in a folder that is named, and has none. An empty grid is filled only if it is named. */
export function planGrids(corpus: Corpus, paths: readonly string[], tierList?: string): PlannedGrid[] {
  const named = tierList === undefined ? undefined : parseTiers(tierList);
  const customs = new Map<string, Custom>();
  const customFor = (recording: string): Custom =>
    getOrAdd(customs, dirname(recording), () => customOf(corpus, dirname(recording)));
  const gridOf = (recording: string): string | undefined =>
    customFor(recording).gridByRecording.get(keyOf(recording));
  const plan = (audioPath: string, empty?: Annotation): PlannedGrid => {
    const { gridFolder, tiers } = customFor(audioPath);
    const path = empty?.path ?? join(gridFolder, `${stemOf(audioPath)}.TextGrid`);
    return { path, audioPath: preferredForm(corpus, audioPath), tiers: named ?? tiers, empty };
  };

  const planned = paths.flatMap((path): PlannedGrid[] => {
    if (corpus.workspace.stat(path)?.isFolder) {
      return recordingsWithoutGrid(corpus)
        .filter((recording) => recording.startsWith(join(path, sep)) && !gridOf(recording))
        .map((recording) => plan(recording));
    }
    if (kindOf(path) !== 'audio' && extensionOf(path) !== 'textgrid')
      throw new UserError(`${basename(path)} is not a recording, a folder or an empty TextGrid.`);
    const grid = kindOf(path) === 'audio' ? gridOf(path) : path;
    if (grid === undefined) return [plan(path)];
    const [annotation, { audioPath }] = [corpus.annotation(grid), corpus.entry(grid)];
    if (!isEmpty(corpus, annotation))
      throw new UserError(`${corpus.nameOf(grid)} exists already, and is left as it is.`);
    if (!audioPath)
      throw new UserError(
        `A grid is as long as its recording, and there is no ${stemOf(grid)}.wav or the like.`,
      );
    return [plan(audioPath, annotation)];
  });
  return [...new Map(planned.map((grid) => [grid.audioPath, grid])).values()];
}

function customOf(corpus: Corpus, folder: string): Custom {
  const { pairing, files } = corpus;
  const pairs = [
    ...pairing.folders.gridsAround(folder),
    ...(corpus.queries.ask(gridsByAudioFolder, files, corpus).get(folder) ?? []),
  ].flatMap((grid) => {
    const audio = pairing.find(grid, 'audio');
    return audio && dirname(audio.path) === folder ? { grid, audio } : [];
  });
  const grids = [...new Set(pairs.map(({ grid }) => grid))];
  // Beside its recording, a grid always finds it. Elsewhere, it does so only by the same name.
  const apart = pairs.find(({ audio }) => audio.by === 'parallel' || audio.by === 'only');
  const isBeside = pairs.some(({ audio }) => audio.by === 'beside');
  return {
    gridByRecording: new Map(pairs.map(({ grid, audio }) => [keyOf(audio.path), grid])),
    gridFolder: apart && !isBeside ? dirname(apart.grid) : folder,
    tiers: usualTiers(corpus, grids.length > 0 ? grids : files.grid),
  };
}

function gridsByAudioFolder({ grid }: Corpus['files'], { pairing }: Corpus): Map<string, string[]> {
  return groupBy(grid, (path) => dirname(pairing.find(path, 'audio')?.path ?? ''));
}

/** `x.wav` and `x.mp3` are one recording. */
function keyOf(recording: string): string {
  return stemOf(recording).normalize();
}

/** The one that the grid will be paired with. */
function preferredForm({ pairing }: Corpus, recording: string): string {
  return pairing.find(recording, 'audio')?.path ?? recording;
}

/** A file that cannot be read has no text either. */
function isEmpty({ workspace }: Corpus, { path, text }: Annotation): boolean {
  return text.trim() === '' && (text !== '' || (workspace.stat(path)?.size ?? 0) <= LONGEST_BYTE_ORDER_MARK);
}
