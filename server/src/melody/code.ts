import type { TimeRange } from '../base/units';
import { frameTime } from '../signal/acoustics';
import { LEVEL, slopeLetter } from './letters';
import { continuousPieces, measuredFrames, type FrameRun, type Stylised } from './stylise';

/** A stretch over which F0 moves one way. */
export interface Slope extends TimeRange {
  /** Signed movement in semitones. */
  readonly rangeSt: number;
  /** Its length in coding frames. */
  readonly frames: number;
  readonly letter: string;
  /** Whether a pause parts it from the slope before. */
  readonly followsPause: boolean;
}

/** The paper's coding frames last 50 ms. */
export const CODING_FRAME_SEC = 0.05;
const STEPS_PER_CODING_FRAME = 5;
/** Our choice: a frame that moves less than this (3 semitones a second) is level. */
const LEVEL_FRAME_ST = 0.15;

interface Movement extends FrameRun {
  readonly direction: number;
  readonly rangeSt: number;
  readonly frames: number;
}

/** The slopes of a time range, in order (melody paper, 2.2). None where it has under 30 ms of F0. */
export function findSlopes(contour: Stylised, range: TimeRange): Slope[] {
  return continuousPieces(contour.st, measuredFrames(contour, range), Infinity)
    .filter(({ from, to }) => to - from >= 3)
    .flatMap((stretch, stretchIndex) =>
      movementsOf(contour.st, stretch).map(({ from, to, rangeSt, frames }, index) => ({
        start: frameTime(from),
        end: frameTime(to - 1),
        rangeSt,
        frames,
        letter: slopeLetter(rangeSt),
        followsPause: stretchIndex > 0 && index === 0,
      })),
    );
}

/** "b=C", with a space at each pause. */
export function codeOf(slopes: readonly Slope[]): string {
  return slopes.map((slope) => (slope.followsPause ? ' ' : '') + slope.letter).join('');
}

/** The paper's variant with each slope's length in frames: "b4 =2 C3". */
export function timedCodeOf(slopes: readonly Slope[]): string {
  return slopes.map((slope) => `${slope.letter}${slope.frames}`).join(' ');
}

function movementsOf(st: Float32Array, stretch: FrameRun): Movement[] {
  const all = joinAlike(codingFrames(st, stretch));
  // The paper discards slopes of a single frame as noise.
  const kept = all.filter((movement) => movement.frames > 1);
  if (kept.length === 0) {
    // Our choice: so short a stretch is still one slope, so that every voiced syllable has a code.
    const rangeSt = st[stretch.to - 1] - st[stretch.from];
    return [{ ...stretch, direction: Math.sign(rangeSt), rangeSt, frames: all.length }];
  }
  // Our choice: what a discarded frame had parted is one slope again, and so are adjacent levels.
  const levelled = joinAlike(kept).map((movement) =>
    slopeLetter(movement.rangeSt) === LEVEL ? { ...movement, direction: 0, rangeSt: 0 } : movement,
  );
  return joinAlike(levelled);
}

/** Neighbouring frames share their edge sample, so that no movement falls between two frames. */
function codingFrames(st: Float32Array, stretch: FrameRun): Movement[] {
  const count = Math.max(1, Math.round((stretch.to - stretch.from - 1) / STEPS_PER_CODING_FRAME));
  return Array.from({ length: count }, (_, index) => {
    const from = stretch.from + index * STEPS_PER_CODING_FRAME;
    const to = index === count - 1 ? stretch.to : from + STEPS_PER_CODING_FRAME + 1;
    let lowest = from;
    let highest = from;
    for (let frame = from + 1; frame < to; frame++) {
      if (st[frame] < st[lowest]) lowest = frame;
      if (st[frame] > st[highest]) highest = frame;
    }
    const sizeSt = st[highest] - st[lowest];
    const direction = sizeSt < LEVEL_FRAME_ST ? 0 : Math.sign(highest - lowest);
    return { from, to, direction, rangeSt: direction * sizeSt, frames: 1 };
  });
}

function joinAlike(movements: readonly Movement[]): Movement[] {
  const joined: Movement[] = [];
  for (const movement of movements) {
    const last = joined.at(-1);
    if (last?.direction === movement.direction) {
      joined[joined.length - 1] = {
        ...last,
        to: movement.to,
        rangeSt: last.rangeSt + movement.rangeSt,
        frames: last.frames + movement.frames,
      };
    } else {
      joined.push(movement);
    }
  }
  return joined;
}
