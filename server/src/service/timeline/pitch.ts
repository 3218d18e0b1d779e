import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import { pitchPanel } from '../../charts/pitch-layers';
import { type CodedPitch, type HzRange, pitchRange, pitchRows } from '../../charts/pitch-rows';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { type GivenPitch, pitchOf } from '../../corpus/pitch-files';
import { findSlopes, type Slope } from '../../melody/code';
import { stylise, type Stylised } from '../../melody/stylise';
import type { Take } from '../../prosody/take';
import type { PitchPanel, PitchQuery, PitchRows, PitchUnit } from '../../protocol/timeline';
import { frameAt } from '../../signal/acoustics';
import { readPitchFile } from '../../textgrid/pitch-file';

/** A stretch of the F0 that is on show. Together they cover all time, in order. */
export interface PitchPart extends TimeRange {
  /** Undefined for the mix. */
  readonly channel?: number;
  readonly pitch: CodedPitch & { readonly track: GivenPitch };
}

interface Derived {
  readonly contour: Stylised;
  readonly points?: PitchRows['frames'];
  /** By the phrase's times. */
  readonly slopes: Map<string, Slope[]>;
}

export const WHOLE: TimeRange = { start: -Infinity, end: Infinity };
const SPARSE_FRAMES_PER_POINT = 1.5;

export async function timelinePitchPanel(
  corpus: Corpus,
  path: string,
  { channel, unit }: { channel?: number; unit: PitchUnit },
): Promise<PitchPanel | null> {
  const parts = await shownPitch(corpus, corpus.annotation(path), channel);
  if (parts.length === 0) return null;
  const files = new Set(parts.flatMap(({ pitch }) => pitch.track.path ?? []));
  return {
    ...pitchPanel({ ...rangeOfParts(parts, WHOLE), unit }),
    files: [...files].map((file) => corpus.nameOf(file)),
  };
}

export async function timelinePitch(corpus: Corpus, path: string, query: PitchQuery): Promise<PitchRows> {
  return rowsOfParts(await shownPitch(corpus, corpus.annotation(path), query.channel), query, query.pixels);
}

/**
 * The F0 of a channel or, without one, the F0 that is analysed: that of whoever is speaking, from their own channel if
 * they have one. Empty where there is neither sound nor an F0 file.
 */
export async function shownPitch(
  corpus: Corpus,
  annotation: Annotation,
  chosen?: number,
): Promise<PitchPart[]> {
  const sound = await corpus.sound(annotation, 'urgent', chosen === undefined ? {} : { perChannel: true });
  // Tracked F0 does not stand in for an F0 file that cannot be read: it would pass for the person's own.
  if (sound.failures.length > 0 && (sound.mixed || !sound.givenPitch))
    throw new UserError(sound.failures.join(' '));
  const takes = await corpus.takes(annotation);
  const turns =
    chosen === undefined ? turnsOf(takes) : [{ ...WHOLE, channel: sound.channels[chosen] && chosen }];
  const coded = new Map<number | undefined, PitchPart['pitch']>();
  return turns.flatMap((turn) => {
    const track = pitchOf(sound, turn.channel);
    if (!track) return [];
    const own = takes.filter(({ channel }) => channel === turn.channel);
    return {
      ...turn,
      pitch: getOrAdd(coded, turn.channel, () => code(corpus, track, own.length ? own : takes)),
    };
  });
}

/** The parts, cut to a range. */
export function partsIn(parts: readonly PitchPart[], { start, end }: TimeRange): PitchPart[] {
  return parts
    .filter((part) => part.end > start && part.start < end)
    .map((part) => ({ ...part, start: Math.max(start, part.start), end: Math.min(end, part.end) }));
}

/** What there is room to draw of a range that is `pixels` wide. Infinity keeps everything. */
export function rowsOfParts(parts: readonly PitchPart[], range: TimeRange, pixels: number): PitchRows {
  const rows = partsIn(parts, range).map((part) =>
    pitchRows(part.pitch, part, (pixels * (part.end - part.start)) / (range.end - range.start)),
  );
  return {
    frames: rows.flatMap(({ frames }) => frames),
    // No line joins two speakers.
    stylised: rows.flatMap(({ stylised }, at) =>
      at > 0 && stylised.length > 0 ? [{ time: stylised[0].time, hz: null }, ...stylised] : stylised,
    ),
    slopes: rows.flatMap(({ slopes }) => slopes),
  };
}

export function rangeOfParts(parts: readonly PitchPart[], range: TimeRange): HzRange {
  const pieces = partsIn(parts, range).map(({ pitch: { track }, start, end }) =>
    track.hz.subarray(frameAt(start, track.hz.length), frameAt(end, track.hz.length)),
  );
  return pitchRange(Float32Array.from(pieces.flatMap((piece) => [...piece])));
}

/** Where speakers overlap, the one who began keeps the turn to the end of the phrase. */
function turnsOf(takes: readonly Take[]): Omit<PitchPart, 'pitch'>[] {
  const first = takes.at(0)?.channel;
  if (takes.every(({ channel }) => channel === first)) return [{ ...WHOLE, channel: first }];
  const phrases = takes
    .flatMap(({ speech, channel }) => speech.phrases.map(({ start, end }) => ({ start, end, channel })))
    .sort((a, b) => a.start - b.start);
  const turns = [{ ...WHOLE, channel: phrases.at(0)?.channel }];
  let heldUntil = -Infinity;
  for (const { start, end, channel } of phrases) {
    const last = turns[turns.length - 1];
    if (end <= heldUntil) continue;
    if (channel !== last.channel) {
      last.end = Math.max(start, heldUntil);
      turns.push({ start: last.end, end: Infinity, channel });
    }
    heldUntil = end;
  }
  return turns;
}

/** A track, coded phrase by phrase. */
function code(corpus: Corpus, track: GivenPitch, takes: readonly Take[]): PitchPart['pitch'] {
  const { contour, points, slopes } = corpus.queries.ask(derive, track, corpus);
  const phrases = takes.flatMap(({ speech }) => speech.phrases);
  const slopesIn = (within: TimeRange): Slope[] => {
    const overlapping = (phrases.length > 0 ? phrases : [{ start: 0, end: Infinity }]).filter(
      ({ start, end }) => start < within.end && end > within.start,
    );
    let coded = -Infinity;
    return overlapping
      .flatMap((phrase) =>
        getOrAdd(slopes, `${phrase.start} ${phrase.end}`, () => findSlopes(contour, phrase)),
      )
      .sort((a, b) => a.start - b.start)
      .filter(({ start, end }) => {
        // Where two speakers overlap, the one track is lettered once.
        if (start < coded) return false;
        coded = end;
        return true;
      });
  };
  return { track, points, contour, slopesIn };
}

function derive(track: GivenPitch, { workspace }: Corpus): Derived {
  const points = track.path === undefined ? undefined : sparsePoints(workspace.read(track.path), track);
  return { contour: stylise(track), points, slopes: new Map() };
}

/** Undefined for a file that has about a point a frame. */
function sparsePoints(pitchFile: Uint8Array, track: GivenPitch): PitchRows['frames'] | undefined {
  const { times, hz } = readPitchFile(pitchFile);
  const voicedFrames = track.hz.reduce((count, value) => count + Number(value > 0), 0);
  if (times.length > voicedFrames / SPARSE_FRAMES_PER_POINT) return undefined;
  return Array.from(times, (time, point) => ({
    time: time + (track.shiftSec ?? 0),
    hz: hz[point],
    isDoubtful: false,
  })).filter((point) => point.hz > 0);
}
