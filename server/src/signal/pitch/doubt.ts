import type { PitchEvidence } from './evidence';

/** Voiced frames that are less periodic than this are mostly creak, whose F0 means little. */
const IRREGULAR_CORRELATION = 0.55;
const FAR_OUTSIDE_OCTAVES = 0.3;
/** No voice changes its F0 by this ratio (about 3 semitones) within one frame. */
const SUDDEN_RATIO = 1.2;
/** A leap of this ratio (8 semitones) across at most a few frames is likelier an octave error than a melody. */
const OCTAVE_RATIO = 1.6;
const LONGEST_LEAP_FRAMES = 4;
/** The tracker does not stay in a wrong octave for longer. */
const LONGEST_ERROR_FRAMES = 25;

interface Stretch {
  readonly from: number;
  to: number;
}

/** 1 for each voiced frame whose F0 cannot be trusted. */
export function markDoubtful(hz: Float32Array, { correlation, outOfRange }: PitchEvidence): Uint8Array {
  const doubtful = new Uint8Array(hz.length);
  const ratio = (a: number, b: number): number => Math.max(hz[a] / hz[b], hz[b] / hz[a]);
  const stretches: Stretch[] = [];
  for (let frame = 0; frame < hz.length; frame++) {
    if (Number.isNaN(hz[frame])) continue;
    if (correlation[frame] < IRREGULAR_CORRELATION) doubtful[frame] = 1;
    if (frame > 0 && ratio(frame - 1, frame) < SUDDEN_RATIO) stretches[stretches.length - 1].to++;
    else stretches.push({ from: frame, to: frame + 1 });
  }
  // A contour that glides out of the range is a shout or a steep rise. One that never was inside it is an error.
  for (const { from, to } of stretches) {
    if (outOfRange.subarray(from, to).every((octaves) => octaves > FAR_OUTSIDE_OCTAVES))
      doubtful.fill(1, from, to);
  }
  for (let index = 1; index < stretches.length; index++) {
    const [left, right] = [stretches[index - 1], stretches[index]];
    const gap = right.from - left.to;
    const isLeap = gap === 0 || (gap < LONGEST_LEAP_FRAMES && ratio(left.to - 1, right.from) > OCTAVE_RATIO);
    const shorter = left.to - left.from < right.to - right.from ? left : right;
    if (isLeap && shorter.to - shorter.from <= LONGEST_ERROR_FRAMES)
      doubtful.fill(1, shorter.from, shorter.to);
  }
  return doubtful;
}
