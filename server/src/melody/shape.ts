import { clamp, firstWhere, mean } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { frameAt } from '../signal/acoustics';
import { bridgeGaps, measuredFrames, type FrameRun, type Stylised } from './stylise';

/** What is known of one speaker's sound. */
export interface Voiced {
  readonly contour: Stylised;
  /** The speaker's mean F0. */
  readonly meanSt: number;
  readonly energyDb?: Float32Array;
  /** In time order. Undefined where the grid has no phones. */
  readonly vowels?: readonly TimeRange[];
}

const POINTS = 11;
/** Where the F0 around a stretch is taken, in seconds from its edges. An accent's peak often lies after its syllable. */
const CONTEXT_SEC = { before: [-0.15, -0.05], after: [0.04, 0.125, 0.21] };
/** A shape holds the heights, the steps between them, the loudness, and the heights and steps of the context. */
export const STEPS_OFFSET = POINTS;
export const LOUDNESS_OFFSET = 2 * POINTS - 1;
export const CONTEXT_OFFSET = LOUDNESS_OFFSET + POINTS;
/** With zeros up to whole SIMD vectors. */
export const SHAPE_BYTES = 48;
/** A shape's values are whole numbers within ±127, and this many of them make one unit. */
export const SHAPE_SCALE = 16;

/** One unit of each kind of value. Steps level off, so that a steep rise is still like a gentle one. */
const UNIT = { heightSt: 4, stepSt: 1.5, loudnessDb: 12 };
/** The end of a stretch says most about its tune, so the last point counts 1.6 and the first 0.4. */
const END_EMPHASIS = 0.6;
/** A frame counts in full as time down to this far below the peak, and hardly at all 10 dB lower. */
const AUDIBLE_DB = 25;
const QUIETEST_DB = 30;
const VOICELESS_TIME_WEIGHT = 0.6;
/** A loud vowel without F0 is creak, which is heard as low. Margins in frames keep consonants out. */
const CREAK = { belowPeakDb: 20, belowMeanSt: 4.8, vowelMargin: 2, blindMargin: 4 };

/**
 * A stretch's melody as a short vector, whose summed differences are the contour distance. The design and its
 * constants are ours. All zeros where the stretch has no F0, and zeros for the loudness where there is no audio.
 */
export function shapeOf(voiced: Voiced, range: TimeRange): Int8Array {
  const { st, isMeasured } = voiced.contour;
  const shape = new Int8Array(SHAPE_BYTES);
  const measured = measuredFrames(voiced.contour, range);
  if (measured.from === measured.to) return shape;

  const frames = { from: frameAt(range.start, st.length), to: frameAt(range.end, st.length) };
  const heights = new Float32Array(frames.to - frames.from);
  for (let at = 0; at < heights.length; at++) {
    heights[at] = isMeasured[frames.from + at] ? st[frames.from + at] - voiced.meanSt : NaN;
  }
  const loudness = belowPeak(voiced.energyDb, frames);
  const creak = voiced.energyDb ? creakFrames(heights, loudness, frames, voiced.vowels) : [];
  const bridged = creak.length > 0 ? fillGaps(heights.slice()) : heights;
  for (const at of creak) heights[at] = Math.min(bridged[at], -CREAK.belowMeanSt);

  // Silence hardly counts as time, so that pauses and stops do not shift the rest.
  const weights = new Float32Array(heights.length);
  for (let at = 0; at < weights.length; at++) {
    const audibility = clamp(1 + (loudness[at] + AUDIBLE_DB) / 10, 0.02, 1);
    weights[at] = Number.isNaN(heights[at]) ? audibility * VOICELESS_TIME_WEIGHT : audibility;
    loudness[at] = Math.max(loudness[at], -QUIETEST_DB);
  }
  const levels = resample(fillGaps(heights), weights);
  const loudLevels = resample(loudness, weights);

  // Half of the stretch's own height is taken off: a high rise is a little like a low one.
  const [baseSt, baseDb] = [mean(levels) / 2, mean(loudLevels)];
  for (let point = 0; point < POINTS; point++) {
    const emphasis = 1 + END_EMPHASIS * ((2 * point) / (POINTS - 1) - 1);
    shape[point] = toByte((emphasis * (levels[point] - baseSt)) / UNIT.heightSt);
    shape[LOUDNESS_OFFSET + point] = toByte((loudLevels[point] - baseDb) / UNIT.loudnessDb);
    if (point === 0) continue;
    shape[POINTS + point - 1] = toByte(
      emphasis * Math.tanh((levels[point] - levels[point - 1]) / UNIT.stepSt),
    );
  }
  shape.set(contextOf(voiced, range, baseSt), CONTEXT_OFFSET);
  return shape;
}

/** A height and a step for each time of the context. The F0 is held across a pause. */
function contextOf({ contour, meanSt }: Voiced, range: TimeRange, baseSt: number): number[] {
  const { st } = contour;
  const { from, to } = measuredFrames(contour, range);
  const heightAt = (sec: number): number => {
    const target = frameAt(sec, st.length - 1);
    let frame = clamp(target, from, to - 1);
    const step = Math.sign(target - frame);
    while (frame !== target && !Number.isNaN(st[frame + step])) frame += step;
    return st[frame] - meanSt || 0;
  };
  // The steps start from a little inside, since consonants disturb the edges.
  const inset = Math.min(0.05, (range.end - range.start) / 8);
  const sides = [
    [range.start + inset, ...CONTEXT_SEC.before.map((sec) => range.start + sec).reverse()],
    [range.end - inset, ...CONTEXT_SEC.after.map((sec) => range.end + sec)],
  ];
  return sides.flatMap((times) => {
    const heights = times.map(heightAt);
    return heights
      .slice(1)
      .flatMap((height, at) => [
        toByte((height - baseSt) / UNIT.heightSt),
        toByte(Math.tanh((height - heights[at]) / UNIT.stepSt)),
      ]);
  });
}

function toByte(units: number): number {
  return clamp(Math.round(units * SHAPE_SCALE), -127, 127);
}

/** Each frame's energy from the stretch's peak; zeros without audio. */
function belowPeak(energyDb: Float32Array | undefined, { from, to }: FrameRun): Float32Array {
  const loudness = new Float32Array(to - from);
  if (!energyDb) return loudness;
  const end = Math.min(to, energyDb.length);
  let peakDb = -Infinity;
  for (let frame = from; frame < end; frame++) peakDb = Math.max(peakDb, energyDb[frame]);
  for (let frame = from; frame < end; frame++) loudness[frame - from] = energyDb[frame] - peakDb;
  return loudness;
}

/** Counted from the stretch's first frame. Without vowels to go by, any long loud gap in the F0 is taken for one. */
function creakFrames(
  heights: Float32Array,
  loudness: Float32Array,
  frames: FrameRun,
  vowels?: readonly TimeRange[],
): number[] {
  const isLoudGap = (at: number): boolean => Number.isNaN(heights[at]) && loudness[at] > -CREAK.belowPeakDb;
  const found: number[] = [];
  if (!vowels) {
    for (let at = 0, run = 0; at < heights.length; at++) {
      run = isLoudGap(at) ? run + 1 : 0;
      if (run > 2 * CREAK.blindMargin) found.push(at - CREAK.blindMargin);
    }
    return found;
  }
  const offsetOf = (sec: number): number => frameAt(sec, Infinity) - frames.from;
  for (
    let index = firstWhere(vowels.length, (at) => offsetOf(vowels[at].end) > 0);
    index < vowels.length;
    index++
  ) {
    const [from, to] = [
      offsetOf(vowels[index].start) + CREAK.vowelMargin,
      offsetOf(vowels[index].end) - CREAK.vowelMargin,
    ];
    if (from >= heights.length) break;
    for (let at = Math.max(0, from); at < Math.min(to, heights.length); at++)
      if (isLoudGap(at)) found.push(at);
  }
  return found;
}

/** In place: straight across gaps, and held before the first value and after the last. */
function fillGaps(values: Float32Array): Float32Array {
  bridgeGaps(values, Infinity);
  const [first, last] = [values.findIndex(Number.isFinite), values.findLastIndex(Number.isFinite)];
  return values.fill(values[first], 0, first).fill(values[last], last);
}

/** The means of `POINTS` parts of equal weight. */
function resample(values: Float32Array, weights: Float32Array): Float64Array {
  let share = 0;
  for (let frame = 0; frame < weights.length; frame++) share += weights[frame] / POINTS;
  const means = new Float64Array(POINTS);
  for (let frame = 0, part = 0, room = share; frame < values.length; frame++) {
    let left = weights[frame];
    for (; left > room && part < POINTS - 1; room = share) {
      means[part++] += (values[frame] * room) / share;
      left -= room;
    }
    means[part] += (values[frame] * left) / share;
    room -= left;
  }
  return means;
}

export const OUTLINE_POINTS = 24;

/** A range's contour at even steps, from its first F0 to its last, for pictures. NaN in pauses. */
export function outlineOf(contour: Stylised, range: TimeRange, points = OUTLINE_POINTS): Float32Array {
  const { from, to } = measuredFrames(contour, range);
  const outline = new Float32Array(points).fill(NaN);
  for (let point = 0; from < to && point < points; point++) {
    const frame = from + (point * (to - 1 - from)) / (points - 1);
    const [before, after] = [contour.st[Math.floor(frame)], contour.st[Math.ceil(frame)]];
    outline[point] = before + (after - before) * (frame % 1);
  }
  return outline;
}
