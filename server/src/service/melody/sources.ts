import { dirname, isAbsolute, resolve } from 'node:path';
import { type Failure, UserError } from '../../base/errors';
import type { Span } from '../../base/span';
import type { TimeRange } from '../../base/units';
import { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { type Entry, hasSound, soundPaths } from '../../corpus/entry';
import { kindOf } from '../../corpus/file-kinds';
import type { TaskContext } from '../../corpus/jobs';
import { isRoot } from '../../corpus/roots';
import { buildTakes, loadAnnotation, loadSound, soundNeeds } from '../../corpus/takes';
import type { Workspace } from '../../corpus/workspace';
import { melodiesOf, overlapShare, type Melody } from '../../melody/melody';
import type { Grid } from '../../textgrid/grid';
import { readPitchFile } from '../../textgrid/pitch-file';
import { writeGrid } from '../../textgrid/write';

export const NO_SOUND = 'No recording, PitchTier or Pitch file was found for it';

export function isGrid(path: string): boolean {
  return (kindOf(path) ?? 'grid') === 'grid';
}

/** The entry of a grid, or of a recording or an F0 file that stands alone. */
export function entryOf(corpus: Corpus, path: string): Entry {
  const entry = corpus.entry(path);
  if (isGrid(path)) return entry;
  return kindOf(path) === 'audio'
    ? { ...entry, audioPath: path }
    : { ...entry, audioPath: undefined, pitchPath: path };
}

/** The grids, then the recordings and F0 files that belong to none of them. */
export function allEntries(corpus: Corpus, grids: readonly Entry[] = corpus.entries()): Entry[] {
  const entries = [...grids];
  const stemOf = (path?: string): string | undefined => path?.replace(/\.\w+$/, '');
  const claimed = new Set(grids.flatMap(soundPaths).map(stemOf));
  const gridStems = new Set(grids.map(({ path }) => stemOf(path)));
  for (const path of [...corpus.files.audio, ...corpus.files.pitch]) {
    const isNamed = isRoot(corpus.roots, path) && !gridStems.has(stemOf(path));
    if (claimed.has(stemOf(path)) && !isNamed) continue;
    const entry = entryOf(corpus, path);
    for (const own of soundPaths(entry)) claimed.add(stemOf(own));
    entries.push(entry);
  }
  return entries;
}

/**
 * For tasks: a file's melodies, or why it has none.
 * @param unsavedText A grid's text in the editor, in place of the file's.
 */
export async function loadMelodies(
  context: TaskContext,
  entry: Entry,
  unsavedText?: string,
): Promise<{ melodies: Melody[]; failures: Failure[] }> {
  context.cancellation.check();
  const { path } = entry;
  try {
    if (!hasSound(entry)) throw new UserError(NO_SOUND);
    const annotation = isGrid(path)
      ? loadAnnotation(context, entry, unsavedText)
      : blankAnnotation(context.workspace, entry);

    const sound = await loadSound(context, entry, soundNeeds(annotation, false));
    const damage = sound.mixed?.info.damage;
    const causes = [
      ...sound.failures,
      damage && `The recording is damaged: ${damage}`,
      annotation.fault && `The grid is faulty: ${annotation.fault.message}`,
    ];
    const failures = causes.flatMap((cause) => (cause ? [{ path, cause }] : []));
    return { melodies: melodiesOf(buildTakes(entry, annotation, sound)), failures };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { melodies: [], failures: [{ path, cause: error.message }] };
  }
}

/** A grid as the editor has it, or a blank one for a recording or an F0 file that stands alone. */
export function annotationFor(corpus: Corpus, path: string): Annotation {
  return isGrid(path) ? corpus.annotation(path) : blankAnnotation(corpus.workspace, entryOf(corpus, path));
}

/** The file that a contour line names: from the `.melody` file's folder or, failing that, from one above it. */
export function resolveSource(workspace: Workspace, melodyPath: string, source: string): string | undefined {
  const spellings = new Set([source, source.replaceAll('\\', '/')]);
  for (
    let folder = dirname(melodyPath), below = '';
    folder !== below;
    below = folder, folder = dirname(folder)
  ) {
    for (const spelling of spellings) {
      if (!isAbsolute(folder) && !isAbsolute(spelling)) continue;
      const path = resolve(folder, spelling);
      if (workspace.stat(path)?.isFolder === false) return path;
    }
  }
  return undefined;
}

/** The label of the interval that a range fits best. */
export function intervalLike(grid: Grid, range: TimeRange): Span | undefined {
  let best: { share: number; span?: Span } = { share: 0 };
  for (const tier of grid.tiers) {
    tier.labels.forEach((label, item) => {
      const share =
        label === '' ? 0 : overlapShare({ start: tier.starts[item], end: tier.ends[item] }, range);
      if (share > best.share) best = { share, span: tier.labelSpan(item) };
    });
  }
  return best.span;
}

function blankAnnotation(workspace: Workspace, entry: Entry): Annotation {
  // A recording brings its own length.
  const end = entry.pitchPath && !entry.audioPath ? readPitchFile(workspace.read(entry.pitchPath)).end : 0;
  const blank = Annotation.ofText(entry.path, writeGrid({ start: 0, end, tiers: [] }, 'short'), entry.config);
  return new Annotation(entry.path, { ...blank.file, grid: { ...blank.grid, faults: [] } }, entry.config);
}
