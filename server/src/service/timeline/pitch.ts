import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { TimeRange } from '../../base/units';
import { pitchPanel } from '../../charts/pitch-layers';
import { type CodedPitch, type HzRange, pitchRange, pitchRows } from '../../charts/pitch-rows';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { findSlopes, type Slope } from '../../melody/code';
import { stylise, type Stylised } from '../../melody/stylise';
import type { PitchPanel, PitchQuery, PitchRows, PitchUnit } from '../../protocol/timeline';
import type { PitchTrack } from '../../signal/acoustics';
import { readPitchFile } from '../../textgrid/pitch-file';

interface Derived {
  readonly contour: Stylised;
  readonly range: HzRange;
  readonly points?: PitchRows['frames'];
  /** By the phrase's times. */
  readonly slopes: Map<string, Slope[]>;
}

const WHOLE: TimeRange = { start: 0, end: Infinity };
const SPARSE_FRAMES_PER_POINT = 1.5;
const derivedOf = new WeakMap<PitchTrack, Derived>();

export async function timelinePitchPanel(
  corpus: Corpus,
  path: string,
  { channel, unit }: { channel?: number; unit: PitchUnit },
): Promise<PitchPanel | null> {
  const pitch = await codedPitch(corpus, corpus.annotation(path), channel);
  return pitch ? pitchPanel({ ...pitch.range, unit }) : null;
}

export async function timelinePitch(corpus: Corpus, path: string, query: PitchQuery): Promise<PitchRows> {
  const pitch = await codedPitch(corpus, corpus.annotation(path), query.channel);
  return pitch ? pitchRows(pitch, query, query.pixels) : { frames: [], stylised: [], slopes: [] };
}

/** A file's F0, coded phrase by phrase. Undefined if it has neither sound nor an F0 file. */
export async function codedPitch(
  corpus: Corpus,
  annotation: Annotation,
  channel?: number,
): Promise<(CodedPitch & { range: HzRange }) | undefined> {
  const sound = await corpus.sound(annotation);
  // Tracked F0 does not stand in for an F0 file that cannot be read: it would pass for the person's own.
  if (!sound.givenPitch && sound.failures.length > 0) throw new UserError(sound.failures.join(' '));
  const track = sound.givenPitch ?? (sound.channels[channel ?? -1] ?? sound.mixed)?.pitch;
  if (!track) return undefined;

  let derived = derivedOf.get(track);
  if (!derived) {
    const { pitchPath } = corpus.entry(annotation.path);
    const points =
      pitchPath === undefined ? undefined : sparsePoints(corpus.workspace.read(pitchPath), track);
    derived = { contour: stylise(track), range: pitchRange(track.hz), points, slopes: new Map() };
    derivedOf.set(track, derived);
  }
  const { contour, range, points, slopes } = derived;

  const takes = await corpus.takes(annotation);
  const own = takes.filter(({ pitch }) => pitch === track);
  const phrases = (own.length > 0 ? own : takes).flatMap(({ speech }) => speech.phrases);
  const slopesIn = (within: TimeRange): Slope[] => {
    const overlapping = (phrases.length > 0 ? phrases : [WHOLE]).filter(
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
  return { track, points, contour, range, slopesIn };
}

/** Undefined for a file that has about a point a frame. */
function sparsePoints(pitchFile: Uint8Array, track: PitchTrack): PitchRows['frames'] | undefined {
  const { times, hz } = readPitchFile(pitchFile);
  const voicedFrames = track.hz.reduce((count, value) => count + Number(value > 0), 0);
  if (times.length > voicedFrames / SPARSE_FRAMES_PER_POINT) return undefined;
  return Array.from(times, (time, point) => ({ time, hz: hz[point], isDoubtful: false })).filter(
    (point) => point.hz > 0,
  );
}
