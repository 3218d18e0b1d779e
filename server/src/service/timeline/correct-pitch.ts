import { basename, dirname, join } from 'node:path';
import { UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import { markedAsCorrected, pitchTierName, pointsOfTrack } from '../../corpus/pitch-files';
import { likelyOctaveErrors } from '../../melody/octave-errors';
import type { OctaveError, PitchCorrection, SoundQuery } from '../../protocol/timeline';
import { FRAME_STEP_SEC, frameTime } from '../../signal/acoustics';
import { editPitchTier, type PointChange } from '../../textgrid/pitch-edit';
import { readPitchFile, writePitchTier } from '../../textgrid/pitch-file';
import { partsIn, type PitchPart, shownPitch } from './pitch';

interface PitchTierEdit {
  readonly path: string;
  /** Absent when the file is new. */
  readonly before?: Uint8Array;
  readonly after: Uint8Array;
  readonly pointCount: number;
  /** Whether any speaker's F0 is taken from that channel. */
  readonly isAnalysed: boolean;
}

const FACTORS: Record<PitchCorrection, number | undefined> = { halve: 1 / 2, double: 2, unvoice: undefined };

/**
 * The PitchTier that corrects a stretch of the F0 that is on show; nothing is written. A PitchTier that is in use
 * changes in that stretch alone. Otherwise a new one, beside the grid, holds the channel's whole track.
 */
export async function correctPitch(
  corpus: Corpus,
  path: string,
  query: SoundQuery,
  correction: PitchCorrection,
): Promise<PitchTierEdit> {
  const annotation = corpus.annotation(path);
  const parts = partsIn(await shownPitch(corpus, annotation, query.channel), query);
  if (parts.length === 0) throw new UserError('This grid has no F0 to correct.');
  const [{ channel, pitch }] = parts;
  if (parts.some((part) => part.channel !== channel))
    throw new UserError('Speakers on two channels share the selection. Choose a channel beside Play.');

  const { shiftSec = 0, isSparse } = pitch.track;
  const factor = FACTORS[correction];
  let pointCount = 0;
  const change: PointChange = (time, hz) => {
    if (time + shiftSec < query.start || time + shiftSec > query.end || !(hz > 0)) return hz;
    pointCount++;
    return factor && (isSparse ? factor * hz : markedAsCorrected(factor * hz));
  };
  const edit = await editOrCreate(corpus, path, parts[0], change);
  if (pointCount === 0) throw new UserError('The selection holds no point of F0.');
  const takes = await corpus.takes(annotation);
  return {
    ...edit,
    pointCount,
    isAnalysed: takes.length === 0 || takes.some((take) => take.channel === channel),
  };
}

async function editOrCreate(
  corpus: Corpus,
  path: string,
  { channel, pitch: { track } }: PitchPart,
  change: PointChange,
): Promise<Pick<PitchTierEdit, 'path' | 'before' | 'after'>> {
  const before = track.path === undefined ? undefined : corpus.workspace.read(track.path);
  const edited = before && editPitchTier(before, change);
  const target =
    track.path && edited ? track.path : join(dirname(path), pitchTierName(stemOf(path), channel));
  corpus.workspace.requireWritable(target);
  if (edited) return { path: target, before, after: edited };

  if (corpus.workspace.stat(target))
    throw new UserError(
      `${basename(target)} exists, but is not the PitchTier in use, so it was left as it is.`,
    );
  const { mixed } = await corpus.sound(corpus.annotation(path));
  const points = before ? readPitchFile(before) : pointsOfTrack(track, mixed?.info.durationSec ?? 0);
  const hz = points.hz.map((value, point) => change(points.times[point], value) ?? NaN);
  return { path: target, after: new TextEncoder().encode(writePitchTier({ ...points, hz })) };
}

/** Those in the F0 that is on show, in order. */
export async function octaveErrorsOf(corpus: Corpus, path: string, channel?: number): Promise<OctaveError[]> {
  const parts = await shownPitch(corpus, corpus.annotation(path), channel);
  const edgeOf = (frame: number): number => Number((frameTime(frame) - FRAME_STEP_SEC / 2).toFixed(4));
  return [...new Set(parts.map(({ pitch }) => pitch))]
    .flatMap((pitch) =>
      likelyOctaveErrors(pitch.track)
        .map(({ from, to, isTooHigh }): OctaveError => ({
          start: edgeOf(from),
          end: edgeOf(to),
          correction: isTooHigh ? 'halve' : 'double',
        }))
        .filter((error) => partsIn(parts, error).every((part) => part.pitch === pitch)),
    )
    .sort((a, b) => a.start - b.start);
}
