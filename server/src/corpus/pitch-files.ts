// Which F0 files stand in for which of a recording's tracks, and what Intona's own PitchTiers hold.
import { basename, dirname } from 'node:path';
import { messageOf, UserError } from '../base/errors';
import { clamp } from '../base/numbers';
import { formatMs, hzToSt } from '../base/units';
import {
  type Acoustics,
  clockFrom,
  FRAME_STEP_SEC,
  frameAt,
  frameTime,
  type PitchTrack,
} from '../signal/acoustics';
import { type PointMark, trackFromPoints } from '../signal/points';
import { type PitchPoints, readPitchFile } from '../textgrid/pitch-file';
import type { Entry } from './entry';
import type { Workspace } from './workspace';

/** F0 that comes from a PitchTier or Pitch file. */
export interface GivenPitch extends PitchTrack {
  readonly path?: string;
  /** Whether the file holds targets or means, not a tracker's frames. */
  readonly isSparse?: boolean;
  /** What is added to the file's times, which may be on another program's MP3 clock. */
  readonly shiftSec?: number;
}

export interface PitchFiles {
  /** In place of the mix's F0. */
  readonly givenPitch?: GivenPitch;
  /** In place of a channel's, by its number from 0. */
  readonly channelPitch?: readonly (GivenPitch | undefined)[];
  /** Files of the right name that were made from another recording, or from a channel that was not analysed. */
  readonly unusedPitch?: readonly { readonly path: string; readonly cause: string }[];
}

interface Tracked {
  readonly mixed?: Acoustics;
  readonly channels: readonly Acoustics[];
}

/** Added to a doubtful point's F0. Praat keeps it, no measure feels it, and any change to the point clears it. */
const DOUBT_MARK_HZ = 1e-7;
/** Added, in the same way, to the F0 of a point that a person has corrected. */
const CORRECTION_MARK_HZ = 2e-7;
/** The rounding of F0 in the PitchTiers that we write. */
const SAME_HZ = 0.02;
/** Programs pad and round a recording's length by less. */
export const SAME_LENGTH_SEC = 0.1;
/** Another tracker's F0, or a stylised one, is this near to ours at most points, octaves aside. Another utterance's is not. */
const LIKENESS = { withinSt: 1, leastShare: 0.6, fewestPoints: 5 };

/** As Praat names a channel that it extracts. `channel` counts from 0. */
export function pitchTierName(stem: string, channel?: number): string {
  return `${stem}${channel === undefined ? '' : `_ch${channel + 1}`}.PitchTier`;
}

/** The F0 of a channel or of the mix: its file's if it has one, else the tracked one. */
export function pitchOf(sound: Tracked & PitchFiles, channel?: number): GivenPitch | undefined {
  if (channel === undefined || !sound.channels[channel]) return sound.givenPitch ?? sound.mixed?.pitch;
  return sound.channelPitch?.[channel] ?? sound.channels[channel].pitch;
}

/** A track as the points of a PitchTier, which stay doubtful where its frames are. */
export function pointsOfTrack({ hz, doubtful }: PitchTrack, durationSec: number): PitchPoints {
  return {
    start: 0,
    end: durationSec,
    times: Float64Array.from(hz, (_, frame) => Number(frameTime(frame).toFixed(4))),
    hz: Float64Array.from(hz, (own, frame) =>
      Number((Number(own.toFixed(2)) + doubtful[frame] * DOUBT_MARK_HZ).toFixed(7)),
    ),
  };
}

export function markedAsCorrected(hz: number): number {
  return Number((Number(hz.toFixed(5)) + CORRECTION_MARK_HZ).toFixed(7));
}

/** Reads an entry's F0 files. One that cannot be read adds to `failures`. */
export function loadPitchFiles(
  workspace: Workspace,
  entry: Entry,
  { mixed, channels }: Tracked,
  gridEndSec: number,
  failures: string[],
): PitchFiles {
  const durationSec = mixed?.info.durationSec ?? gridEndSec;
  const unusedPitch: { path: string; cause: string }[] = [];
  const load = (path: string | undefined, candidates: readonly Acoustics[]): GivenPitch | undefined => {
    if (!path) return undefined;
    try {
      const { shiftSec, ...points } = onClockOf(mixed, readPitchFile(workspace.read(path)));
      const isBeside =
        entry.pitchBy !== 'affix' &&
        entry.pitchBy !== 'copy' &&
        [entry.path, entry.audioPath].some((own) => own && dirname(own) === dirname(path));
      const cause = isBeside ? overrun(points, mixed) : misfit(points, durationSec, candidates);
      if (!cause) return { ...trackFromPoints(points.times, points.hz, durationSec, markOf), path, shiftSec };
      unusedPitch.push({ path, cause });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.push(`${basename(path)} cannot be used: ${messageOf(error)}`);
    }
    return undefined;
  };

  const plain = load(entry.pitchPath, mixed ? [mixed, ...channels] : []);
  const channelPitch = channels.map((own, channel) => {
    // A file that names no channel is a channel's too, if it follows that channel at least as closely as the mix.
    const isShared = plain && mixed && framesInCommon(plain, own.pitch) >= framesInCommon(plain, mixed.pitch);
    return withDoubts(load(entry.channelPitchPaths?.[channel], [own]) ?? (isShared ? plain : undefined), own);
  });
  for (const [channel, path] of Object.entries(entry.channelPitchPaths ?? {}))
    if (!(channel in channels)) unusedPitch.push({ path, cause: nobodyOn(Number(channel)) });
  return { givenPitch: withDoubts(plain, mixed), channelPitch, unusedPitch };
}

export function nobodyOn(channel: number): string {
  return `nobody is measured on channel ${channel + 1}. "channels" in intona.json gives a speaker one`;
}

function markOf(hz: number): PointMark | undefined {
  const has = (markHz: number, stepsPerHz: number): boolean =>
    Math.abs(hz - Math.round(hz * stepsPerHz) / stepsPerHz - markHz) < markHz / 1000;
  return has(DOUBT_MARK_HZ, 100) ? 'doubtful' : has(CORRECTION_MARK_HZ, 1e5) ? 'isSetByUser' : undefined;
}

/** An F0 file that Praat made from an MP3 has Praat's times, whichever the grid has. */
function onClockOf(
  recording: Acoustics | undefined,
  points: PitchPoints,
): PitchPoints & { shiftSec?: number } {
  const mp3 = recording?.info.mp3;
  if (!mp3 || (clockFrom(points.end, mp3.endsSec) ?? mp3.clock) === mp3.clock) return points;
  const shiftSec = mp3.clock === 'praat' ? mp3.praatLagSec : -mp3.praatLagSec;
  return {
    ...points,
    shiftSec,
    end: recording.info.durationSec,
    times: points.times.map((time) => time + shiftSec),
  };
}

function overrun({ times }: PitchPoints, recording: Acoustics | undefined): string | undefined {
  const lastSec = times.at(-1) ?? 0;
  if (!recording || recording.info.damage || lastSec <= recording.info.durationSec + SAME_LENGTH_SEC)
    return undefined;
  return `it has F0 at ${formatMs(lastSec)}, and the recording lasts ${formatMs(recording.info.durationSec)}`;
}

/** A file in another folder has only its name to show, and several speakers may have a `001`. */
function misfit(
  points: PitchPoints,
  durationSec: number,
  candidates: readonly Acoustics[],
): string | undefined {
  const { end, times } = points;
  // A bare table of points ends with its last one.
  const isShort = end < durationSec - SAME_LENGTH_SEC && end !== times.at(-1);
  if ((isShort || end > durationSec + SAME_LENGTH_SEC) && !candidates.at(0)?.info.damage)
    return `it lasts ${formatMs(end)}, and the ${candidates.length > 0 ? 'recording' : 'grid'} ${formatMs(durationSec)}`;
  const isUnlike = candidates.length > 0 && !candidates.some(({ pitch }) => isLike(points, pitch));
  return isUnlike ? "its F0 does not follow the recording's" : undefined;
}

function isLike({ times, hz }: PitchPoints, tracked: PitchTrack): boolean {
  let [compared, alike] = [0, 0];
  times.forEach((time, point) => {
    const frame = clamp(frameAt(time - FRAME_STEP_SEC / 2, tracked.hz.length), 0, tracked.hz.length - 1);
    const distanceSt = hzToSt(hz[point]) - hzToSt(tracked.hz[frame]);
    if (Number.isNaN(distanceSt) || tracked.doubtful[frame]) return;
    compared++;
    if (Math.abs(distanceSt - 12 * Math.round(distanceSt / 12)) <= LIKENESS.withinSt) alike++;
  });
  return compared < LIKENESS.fewestPoints || alike >= LIKENESS.leastShare * compared;
}

function framesInCommon(given: PitchTrack, tracked: PitchTrack): number {
  return given.hz.reduce(
    (count, hz, frame) => count + Number(Math.abs(hz / tracked.hz[frame] - 1) < 0.01),
    0,
  );
}

/**
 * Where a file holds the tracker's own values, they are as doubtful as before, with or without the mark. If most are
 * the tracker's, the others have been corrected, in Praat or here.
 */
function withDoubts(given: GivenPitch | undefined, tracked: Acoustics | undefined): GivenPitch | undefined {
  if (!given || !tracked) return given;
  const { hz, doubtful } = tracked.pitch;
  const isOwn = (frame: number): boolean => Math.abs(given.hz[frame] - hz[frame]) < SAME_HZ;
  const voiced = [...given.hz.keys()].filter((frame) => given.hz[frame] > 0);
  const isMostlyOwn = voiced.filter(isOwn).length > voiced.length / 2;
  return {
    ...given,
    doubtful: given.doubtful.map((own, frame) => (isOwn(frame) ? doubtful[frame] : own)),
    isSetByUser: given.isSetByUser?.map(
      (own, frame) =>
        own || Number(isMostlyOwn && given.hz[frame] > 0 && !isOwn(frame) && !given.doubtful[frame]),
    ),
  };
}
