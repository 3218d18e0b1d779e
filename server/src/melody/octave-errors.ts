import { median } from '../base/numbers';
import { hzToSt } from '../base/units';
import type { PitchTrack } from '../signal/acoustics';
import { continuousPieces, type FrameRun } from './stylise';

const OCTAVE_ST = 12;
const SHORTEST_FRAMES = 3;
/** A jump counts if it is this near to an octave, across a gap no longer than this. */
const JUMP = { withinSt: 3.5, longestGapFrames: 8 };
/** The piece must also lie this far from the median trusted F0 of this many frames on each side. */
const SURROUNDINGS = { distanceSt: 6, frames: 150 };

/**
 * The stretches that F0 jumps into or out of by about an octave, away from the F0 around them. A person must still
 * listen: creak and falsetto do the same. What a person has corrected is never among them.
 */
export function likelyOctaveErrors({
  hz,
  doubtful,
  isSetByUser,
}: PitchTrack): (FrameRun & { isTooHigh: boolean })[] {
  const st = hz.map((value) => (value > 0 ? hzToSt(value) : NaN));
  const trusted = st.map((value, frame) => (doubtful[frame] ? NaN : value));
  const pieces = continuousPieces(st).filter(({ from, to }) => to - from >= SHORTEST_FRAMES);
  return pieces.flatMap(({ from, to }, at) => {
    if (isSetByUser?.subarray(from, to).includes(1)) return [];
    const around = [
      ...trusted.subarray(Math.max(0, from - SURROUNDINGS.frames), from),
      ...trusted.subarray(to, to + SURROUNDINGS.frames),
    ].filter((value) => !Number.isNaN(value));
    const aboveSt = median(st.subarray(from, to)) - median(around);
    if (around.length <= to - from || Math.abs(aboveSt) < SURROUNDINGS.distanceSt) return [];

    const [before, after] = [at > 0 ? pieces[at - 1] : undefined, pieces.at(at + 1)];
    const isJump = (own: number, other: number): boolean =>
      Math.abs(own - other) <= JUMP.longestGapFrames + 1 &&
      Math.abs(st[own] - st[other] - Math.sign(aboveSt) * OCTAVE_ST) <= JUMP.withinSt;
    const hasJump = (before && isJump(from, before.to - 1)) || (after && isJump(to - 1, after.from));
    return hasJump ? [{ from, to, isTooHigh: aboveSt > 0 }] : [];
  });
}
