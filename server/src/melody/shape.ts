import { clamp, mean, sum } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { frameAt } from '../signal/acoustics';
import { bridgeGaps, measuredFrames, type FrameRun, type Stylised } from './stylise';

/** A speaker's usual F0. */
export interface Register {
  readonly meanSt: number;
  readonly deviationSt: number;
}

export interface Voiced {
  readonly contour: Stylised;
  readonly energyDb?: Float32Array;
  readonly register: Register;
}

const POINTS = 16;
const LEAST_DEVIATION_ST = 2;
const SILENCE_DB = 35;
export const SHAPE_BYTES = 2 * POINTS;
/** A shape's values are whole numbers within ±63, and this many of them make one unit. */
export const SHAPE_SCALE = 24;

export function shapeOf({ contour, energyDb, register }: Voiced, range: TimeRange): Int8Array {
  const shape = new Int8Array(SHAPE_BYTES);
  const { from, to } = measuredFrames(contour, range);
  if (from === to) return shape;
  const frames = { from: frameAt(range.start, contour.st.length), to: frameAt(range.end, contour.st.length) };
  const weights = loudnessWeights(frames, energyDb);
  const spread = Math.max(LEAST_DEVIATION_ST, register.deviationSt);
  const levels = resample(filled(contour, frames), weights, POINTS).map(
    (st) => (st - register.meanSt) / spread,
  );
  const centre = mean(levels);
  const values = [
    ...levels.map((level) => level - centre / 2),
    ...levels.slice(1).map((level, point) => Math.tanh(2.5 * (level - levels[point]))),
  ];
  shape.set(values.map((value) => clamp(Math.round(value * SHAPE_SCALE), -63, 63)));
  return shape;
}

/** F0 in every frame: straight across gaps, and held before the first value and after the last. */
function filled({ st, isMeasured }: Stylised, { from, to }: FrameRun): Float32Array {
  const values = st.slice(from, to).map((value, frame) => (isMeasured[from + frame] ? value : NaN));
  bridgeGaps(values, Infinity);
  const first = values.findIndex(Number.isFinite);
  const last = values.findLastIndex(Number.isFinite);
  return values.fill(values[first], 0, first).fill(values[last], last);
}

/** How much each frame counts as time. Silence hardly does, so pauses and stops do not shift the rest. */
function loudnessWeights({ from, to }: FrameRun, energyDb?: Float32Array): Float32Array {
  const weights = new Float32Array(to - from).fill(1);
  const own = energyDb?.subarray(from, to) ?? new Float32Array();
  const peakDb = own.reduce((peak, db) => Math.max(peak, db), -Infinity);
  own.forEach((db, frame) => (weights[frame] = clamp((db - peakDb + SILENCE_DB) / 10, 0.02, 1)));
  return weights;
}

/** The means of `count` parts of equal weight. */
function resample(values: Float32Array, weights: Float32Array, count: number): number[] {
  const share = sum(weights) / count;
  const means = new Array<number>(count).fill(0);
  let [part, room] = [0, share];
  for (let frame = 0; frame < values.length; frame++) {
    let left = weights[frame];
    while (left > room && part < count - 1) {
      means[part++] += (values[frame] * room) / share;
      [left, room] = [left - room, share];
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
  return Float32Array.from({ length: points }, (_, point) =>
    from < to ? contour.st[from + Math.round((point * (to - 1 - from)) / (points - 1))] : NaN,
  );
}
