import { basename, dirname, join } from 'node:path';
import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import type { PitchCorrection } from '../../protocol/timeline';
import { frameTime } from '../../signal/acoustics';
import { editPitchTier, type PointChange } from '../../textgrid/pitch-edit';
import { type PitchPoints, readPitchFile, writePitchTier } from '../../textgrid/pitch-file';

interface PitchTierEdit {
  readonly path: string;
  /** Absent when the file is new. */
  readonly before?: Uint8Array;
  readonly after: Uint8Array;
  readonly pointCount: number;
}

const CORRECTED: Record<PitchCorrection, (hz: number) => number | undefined> = {
  halve: (hz) => hz / 2,
  double: (hz) => hz * 2,
  unvoice: () => undefined,
};

/**
 * The PitchTier that corrects a stretch of a grid's F0; nothing is written. A PitchTier that the grid has already
 * changes in that stretch alone. Otherwise a new one, beside the grid, holds the whole track.
 */
export async function correctPitch(
  corpus: Corpus,
  path: string,
  range: TimeRange,
  correction: PitchCorrection,
): Promise<PitchTierEdit> {
  let pointCount = 0;
  const change: PointChange = (time, hz) => {
    if (time < range.start || time > range.end || !(hz > 0)) return hz;
    pointCount++;
    return CORRECTED[correction](hz);
  };
  const edit = await editOrCreate(corpus, path, change);
  if (pointCount === 0) throw new UserError('The selection holds no point of F0.');
  return { ...edit, pointCount };
}

async function editOrCreate(
  corpus: Corpus,
  path: string,
  change: PointChange,
): Promise<Omit<PitchTierEdit, 'pointCount'>> {
  const { pitchPath } = corpus.entry(path);
  const before = pitchPath === undefined ? undefined : corpus.workspace.read(pitchPath);
  const edited = before && editPitchTier(before, change);
  if (pitchPath && edited) return { path: pitchPath, before, after: edited };

  const newPath = join(dirname(path), `${stemOf(path)}.PitchTier`);
  if (corpus.workspace.stat(newPath)) {
    throw new UserError(
      `${basename(newPath)} exists, but is not the PitchTier in use, so it was left as it is.`,
    );
  }
  const points = before ? readPitchFile(before) : await trackedPoints(corpus, path);
  const hz = points.hz.map((value, point) => change(points.times[point], value) ?? NaN);
  return { path: newPath, after: new TextEncoder().encode(writePitchTier({ ...points, hz })) };
}

async function trackedPoints(corpus: Corpus, path: string): Promise<PitchPoints> {
  const annotation = corpus.annotation(path);
  const { mixed, failures } = await corpus.sound(annotation);
  if (!mixed) throw new UserError(failures[0] ?? 'This grid has no F0 to correct.');
  const tracks = new Set((await corpus.takes(annotation)).map(({ pitch }) => pitch));
  if (tracks.size > 1) {
    throw new UserError(
      'The speakers have a channel each, and one PitchTier would give them all the same F0.',
    );
  }
  const [track = mixed.pitch] = tracks;
  return {
    start: 0,
    end: mixed.info.durationSec,
    times: Float64Array.from(track.hz, (_, frame) => Number(frameTime(frame).toFixed(4))),
    hz: Float64Array.from(track.hz, (hz) => Number(hz.toFixed(2))),
  };
}
