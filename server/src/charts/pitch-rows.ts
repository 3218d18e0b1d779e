import { quantile } from '../base/numbers';
import { stToHz, type TimeRange } from '../base/units';
import type { Slope } from '../melody/code';
import type { Stylised } from '../melody/stylise';
import type { PitchRows } from '../protocol/timeline';
import { FRAME_STEP_SEC, frameAt, frameTime, type PitchTrack } from '../signal/acoustics';

/** F0 at each stage of its coding. */
export interface CodedPitch {
  readonly track: PitchTrack;
  /** A sparse PitchTier's own points. The track only joins them, and must not pass for measurements. */
  readonly points?: PitchRows['frames'];
  readonly contour: Stylised;
  slopesIn(range: TimeRange): readonly Slope[];
}

export interface HzRange {
  readonly low: number;
  readonly high: number;
}

const PIXELS_PER_FRAME = 3;
const PIXELS_PER_LETTER = 9;
/** Beyond this many frames a point, a line through the points would show movements that are not there. */
const COARSEST_LINE_STRIDE = 12;
const WITHOUT_VOICE: HzRange = { low: 75, high: 300 };

/** What there is room to draw of a range that is `pixels` wide. Infinity keeps everything. */
export function pitchRows(
  { track, points, contour, slopesIn }: CodedPitch,
  range: TimeRange,
  pixels: number,
): PitchRows {
  const secPerPixel = (range.end - range.start) / pixels;
  const stride = Math.max(1, Math.round((PIXELS_PER_FRAME * secPerPixel) / FRAME_STEP_SEC));
  const frameCount = track.hz.length;
  const rows: PitchRows = { frames: [], stylised: [], slopes: [] };

  // Kept frames are multiples of the stride, so that panning does not change which ones show.
  const first = Math.ceil(frameAt(range.start, frameCount) / stride) * stride;
  for (let frame = first, end = frameAt(range.end, frameCount); frame < end; frame += stride) {
    const time = Number(frameTime(frame).toFixed(4));
    const doubtful = track.doubtful.subarray(frame, frame + stride).indexOf(1);
    const shown = stride <= COARSEST_LINE_STRIDE && doubtful > 0 ? frame + doubtful : frame;
    if (!points && track.hz[shown] > 0) {
      const shownTime = Number(frameTime(shown).toFixed(4));
      rows.frames.push({
        time: shownTime,
        hz: tenths(track.hz[shown]),
        isDoubtful: track.doubtful[shown] === 1,
      });
    }
    if (stride > COARSEST_LINE_STRIDE) continue;
    if (!Number.isNaN(contour.st[frame])) rows.stylised.push({ time, hz: tenths(stToHz(contour.st[frame])) });
    else if (rows.stylised.at(-1)?.hz) rows.stylised.push({ time, hz: null });
  }

  for (const point of points ?? []) {
    const hasRoom = point.time >= (rows.frames.at(-1)?.time ?? -Infinity) + secPerPixel;
    if (hasRoom && point.time >= range.start && point.time <= range.end) rows.frames.push(point);
  }

  const hzAt = (time: number): number => tenths(stToHz(contour.st[frameAt(time, frameCount - 1)]));
  for (const { start, end, letter, rangeSt } of stride > COARSEST_LINE_STRIDE ? [] : slopesIn(range)) {
    const middle = (start + end) / 2;
    if (middle < range.start || middle > range.end || end - start < PIXELS_PER_LETTER * secPerPixel) continue;
    rows.slopes.push({
      start,
      end,
      letter,
      rangeSt: tenths(rangeSt),
      startHz: hzAt(start),
    });
  }
  return rows;
}

/** A range for the F0 axis. A rare stray value does not stretch it. */
export function pitchRange(hz: Float32Array): HzRange {
  const voiced = hz.filter((value) => value > 0);
  if (voiced.length === 0) return WITHOUT_VOICE;
  return { low: Math.floor(quantile(voiced, 0.002) * 0.94), high: Math.ceil(quantile(voiced, 0.998) * 1.03) };
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}
