import { UserError } from '../base/errors';
import { median } from '../base/numbers';
import { FRAME_STEP_SEC, frameAt, frameCountOf, frameTime, type PitchTrack } from './acoustics';
import { AUDIO_LIMITS } from './formats/open';

/** Points that usually lie closer than this are a tracker's frames, and a longer gap in them is voiceless. */
const DENSE_STEP_SEC = 0.03;
/** Sparser points are targets or syllable means, which are joined unless a pause is likely to lie between. */
const LONGEST_SPARSE_GAP_SEC = 0.6;
/** How far a sparse point holds on a side where it is joined to nothing: about half a vowel. */
const SPARSE_REACH_SEC = 0.04;

export type PointMark = 'doubtful' | 'isSetByUser';

/**
 * Puts the F0 of a Pitch or PitchTier file on the frame grid, interpolating in semitones.
 * @param hz NaN or 0 at an unvoiced point.
 */
export function trackFromPoints(
  times: ArrayLike<number>,
  hz: ArrayLike<number>,
  durationSec: number,
  markOf: (hz: number) => PointMark | undefined = () => undefined,
): PitchTrack & { isSparse: boolean } {
  if (!(durationSec <= AUDIO_LIMITS.hours * 3600)) {
    throw new UserError(`The pitch file is longer than ${AUDIO_LIMITS.hours} hours.`);
  }
  const order = Array.from(times, (_, point) => point)
    .filter((point) => Number.isFinite(times[point]))
    .sort((a, b) => times[a] - times[b]);
  const usualStep = median(order.slice(1).map((point, rank) => times[point] - times[order[rank]]));
  const isDense = usualStep <= DENSE_STEP_SEC;
  const longestGap = isDense
    ? Math.max(1.5 * usualStep, 0.015)
    : Math.max(LONGEST_SPARSE_GAP_SEC, 2 * usualStep || 0);
  const reach = isDense ? Math.max(usualStep, FRAME_STEP_SEC) / 2 : SPARSE_REACH_SEC;

  const track = new Float32Array(frameCountOf(durationSec)).fill(NaN);
  // Targets and means are no tracker's frames, so they hold none of a tracker's errors.
  const marks = {
    doubtful: new Uint8Array(track.length),
    isSetByUser: new Uint8Array(track.length).fill(Number(!isDense)),
  };
  const frame = (sec: number): number => frameAt(sec, track.length);
  const isVoiced = (point: number): boolean => hz[point] > 0 && Number.isFinite(hz[point]);
  for (const point of order.filter(isVoiced)) {
    const [from, to] = [frame(times[point] - reach), frame(times[point] + reach)];
    track.fill(hz[point], from, to);
    const mark = markOf(hz[point]);
    if (mark) marks[mark].fill(1, from, to);
  }
  for (let rank = 1; rank < order.length; rank++) {
    const [left, right] = [order[rank - 1], order[rank]];
    const gap = times[right] - times[left];
    if (!isVoiced(left) || !isVoiced(right) || gap > longestGap) continue;
    for (let i = frame(times[left]), end = frame(times[right]); i < end; i++) {
      track[i] = hz[left] * (hz[right] / hz[left]) ** ((frameTime(i) - times[left]) / gap);
    }
  }
  return { hz: track, ...marks, isSparse: !isDense };
}
