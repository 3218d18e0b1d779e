import { median } from '../base/numbers';
import { hzToSt, type TimeRange } from '../base/units';
import { frameAt, type PitchTrack } from '../signal/acoustics';

/** A cleaned, bridged and smoothed F0 track, on the frames of the track that it came from. */
export interface Stylised {
  /** Semitones; NaN in pauses. */
  readonly st: Float32Array;
  /** 1 where the value comes from a trusted F0, 0 where it is bridged or absent. */
  readonly isMeasured: Uint8Array;
}

/** A run of frames; `to` is exclusive. */
export interface FrameRun {
  readonly from: number;
  readonly to: number;
}

/** No voice moves this far in one 10 ms frame. */
const JUMP_ST = 3.5;
const SHORTEST_RUN_FRAMES = 3;
/** A piece is an octave error if it is this short, and this far from the F0 around it. */
const OCTAVE_ERROR = { longestFrames: 15, distanceSt: 8, contextFrames: 20 };
/** Doubtful F0 is kept where it runs smoothly for this long, and lies this near to the trusted F0 around it. */
const PLAUSIBLE = { shortestFrames: 4, belowSt: 4, aboveSt: 15, contextFrames: 100 };
/** A consonant perturbs F0 at the edge of voicing, faster than intonation moves. */
const MICROPROSODY_ST_PER_FRAME = 0.7;
/** Longer gaps are pauses: bridging them would turn every pitch reset into a rise. */
const LONGEST_BRIDGE_FRAMES = 40;
/** Savitzky-Golay weights for a second-order polynomial on five samples. */
const SMOOTHING_WEIGHTS = [-3, 12, 17, 12, -3].map((weight) => weight / 35);

/**
 * Removes F0 errors and microprosody, bridges voiceless stretches and smooths (melody paper, 2.1).
 * The paper does not say how it finds the errors: those rules and their constants are ours.
 */
export function stylise(track: PitchTrack): Stylised {
  // What a person has set is not judged, and is no evidence against the frames around it.
  const st = track.hz.map((hz, frame) => (hz > 0 && !track.isSetByUser?.[frame] ? hzToSt(hz) : NaN));
  removeDoubtful(st, track.doubtful);
  removeOctaveErrors(st);
  for (const piece of continuousPieces(st)) removeMicroprosody(st, piece);
  track.isSetByUser?.forEach((isSet, frame) => {
    if (isSet) st[frame] = hzToSt(track.hz[frame]);
  });
  const isMeasured = new Uint8Array(st.length);
  for (let frame = 0; frame < st.length; frame++) isMeasured[frame] = Number.isNaN(st[frame]) ? 0 : 1;
  bridgeGaps(st, LONGEST_BRIDGE_FRAMES);
  return { st: smooth(st), isMeasured };
}

/** The frames of a time range, from its first measured F0 to its last. Empty where it has none. */
export function measuredFrames({ isMeasured }: Stylised, range: TimeRange): FrameRun {
  let from = frameAt(range.start, isMeasured.length);
  let to = Math.max(from, frameAt(range.end, isMeasured.length));
  while (from < to && !isMeasured[from]) from++;
  while (from < to && !isMeasured[to - 1]) to--;
  return { from, to };
}

/** The runs of frames that have a value and, if `jumpSt` is finite, no step as large as that. */
export function continuousPieces(
  st: Float32Array,
  within: FrameRun = { from: 0, to: st.length },
  jumpSt = JUMP_ST,
): FrameRun[] {
  const pieces: FrameRun[] = [];
  for (let frame = within.from; frame < within.to;) {
    const from = frame++;
    if (Number.isNaN(st[from])) continue;
    while (frame < within.to && Math.abs(st[frame] - st[frame - 1]) < jumpSt) frame++;
    pieces.push({ from, to: frame });
  }
  return pieces;
}

/** Breathy final rises are often doubtful, yet they make the tune. Creak, which is low, goes. */
function removeDoubtful(st: Float32Array, doubtful: Uint8Array): void {
  const trusted = st.map((value, frame) => (doubtful[frame] ? NaN : value));
  for (const { from, to } of continuousPieces(st)) {
    if (!doubtful.subarray(from, to).includes(1)) continue;
    const around = valuesIn(trusted, from - PLAUSIBLE.contextFrames, to + PLAUSIBLE.contextFrames);
    const aboveSt = median(st.subarray(from, to)) - median(around);
    const isPlausible =
      to - from >= PLAUSIBLE.shortestFrames && aboveSt > -PLAUSIBLE.belowSt && aboveSt < PLAUSIBLE.aboveSt;
    if (!isPlausible) st.set(trusted.subarray(from, to), from);
  }
}

function valuesIn(st: Float32Array, from: number, to: number): Float32Array {
  return st.subarray(Math.max(0, from), to).filter((value) => !Number.isNaN(value));
}

function removeOctaveErrors(st: Float32Array): void {
  const errors = continuousPieces(st).filter(({ from, to }) => {
    if (to - from < SHORTEST_RUN_FRAMES) return true;
    if (to - from > OCTAVE_ERROR.longestFrames) return false;
    const before = valuesIn(st, from - OCTAVE_ERROR.contextFrames, from);
    const after = valuesIn(st, to, to + OCTAVE_ERROR.contextFrames);
    // Where the surroundings are the smaller part, they are as likely to be the error.
    if (before.length + after.length <= to - from) return false;
    const isFar = (side: Float32Array, edgeSt: number): boolean =>
      side.length === 0 || Math.abs(edgeSt - median(side)) > OCTAVE_ERROR.distanceSt;
    return isFar(before, st[from]) && isFar(after, st[to - 1]);
  });
  for (const { from, to } of errors) st.fill(NaN, from, to);
}

/** Only the outermost frame goes: trimming more cut real rises and falls short. */
function removeMicroprosody(st: Float32Array, { from, to }: FrameRun): void {
  if (to - from < SHORTEST_RUN_FRAMES + 2) return;
  if (Math.abs(st[from] - st[from + 1]) > MICROPROSODY_ST_PER_FRAME) st[from] = NaN;
  if (Math.abs(st[to - 1] - st[to - 2]) > MICROPROSODY_ST_PER_FRAME) st[to - 1] = NaN;
}

/** Fills, in place, the gaps between values that are no longer than `longestFrames`. */
export function bridgeGaps(st: Float32Array, longestFrames: number): void {
  let previous = -1;
  for (let frame = 0; frame < st.length; frame++) {
    if (Number.isNaN(st[frame])) continue;
    const steps = frame - previous;
    if (previous >= 0 && steps - 1 <= longestFrames) {
      for (let step = 1; step < steps; step++) {
        st[previous + step] = st[previous] + ((st[frame] - st[previous]) * step) / steps;
      }
    }
    previous = frame;
  }
}

/** The two frames at each end of a stretch have no full window, and stay as they are. */
function smooth(st: Float32Array): Float32Array {
  const smoothed = st.slice();
  for (let frame = 2; frame < st.length - 2; frame++) {
    let value = 0;
    for (let tap = 0; tap < SMOOTHING_WEIGHTS.length; tap++) {
      value += SMOOTHING_WEIGHTS[tap] * st[frame - 2 + tap];
    }
    if (!Number.isNaN(value)) smoothed[frame] = value;
  }
  return smoothed;
}
