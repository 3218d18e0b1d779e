// The cheapest path through the frames' peaks.
import { floatAt, setFloat, setVector, vectorAt } from './floats';
import { lowestOfEight } from './lanes';
import { HEIGHT, LAG, MERIT, OCTAVE, PEAKS, RECORD } from './period-layout';
import { weakestOf } from './period-peaks';

let changeCost: f32 = 0;
let dearestChange: f32 = 0;
let costPerOctave: f32 = 0;
let dearestOutside: f32 = 0;
let exemptHeight: f32 = 0;

/** A change of F0 costs `change` times its square in octaves. A peak outside the range loses a share of its merit, unless it is as high as `exemptFrom` and above the range. */
export function setCosts(
  change: f32,
  mostForChange: f32,
  perOctaveOutside: f32,
  mostOutside: f32,
  exemptFrom: f32,
): void {
  changeCost = change;
  dearestChange = mostForChange;
  costPerOctave = perOctaveOutside;
  dearestOutside = mostOutside;
  exemptHeight = exemptFrom;
}

function costOfChange(from: v128, to: v128): v128 {
  const change = f32x4.sub(to, from);
  return f32x4.pmin(
    f32x4.mul(f32x4.mul(change, change), f32x4.splat(changeCost)),
    f32x4.splat(dearestChange),
  );
}

/**
 * Viterbi search through the peaks. Each merit is overwritten with the cost of the cheapest path to its peak.
 * @param weights How much each frame counts, from 0 to 1.
 */
export function search(
  records: usize,
  frameCount: i32,
  weights: usize,
  highOctave: f32,
  lowOctave: f32,
): void {
  let floor: f32 = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    const record = records + <usize>frame * RECORD * 4;
    const previous = record - RECORD * 4;
    for (let slot = 0; slot < PEAKS; slot += 4) {
      const octave = vectorAt(record, OCTAVE + slot);
      let cheapest = f32x4.splat(frame === 0 ? 0 : Infinity);
      for (let origin = 0; origin < PEAKS && frame > 0; origin++) {
        const step = inline.always(costOfChange(f32x4.splat(floatAt(previous, OCTAVE + origin)), octave));
        cheapest = f32x4.pmin(cheapest, f32x4.add(step, f32x4.splat(floatAt(previous, MERIT + origin))));
      }
      const isExempt = f32x4.ge(vectorAt(record, HEIGHT + slot), f32x4.splat(exemptHeight));
      const above = v128.andnot(f32x4.sub(f32x4.splat(highOctave), octave), isExempt);
      const outside = f32x4.pmax(f32x4.sub(octave, f32x4.splat(lowOctave)), above);
      const lost = f32x4.mul(f32x4.pmax(outside, f32x4.splat(0)), f32x4.splat(costPerOctave));
      const kept = f32x4.sub(f32x4.splat(1), f32x4.pmin(lost, f32x4.splat(dearestOutside)));
      const gain = f32x4.mul(
        vectorAt(record, MERIT + slot),
        f32x4.mul(kept, f32x4.splat(floatAt(weights, frame))),
      );
      setVector(record, MERIT + slot, f32x4.sub(cheapest, f32x4.add(gain, f32x4.splat(floor))));
    }
    floor = floatAt(record, MERIT + weakestOf(record));
  }
}

/** Traces the cheapest path back, and writes each frame's lag and the correlation there. */
export function readPath(records: usize, frameCount: i32, lags: usize, heights: usize): void {
  let next = f32x4.splat(0);
  for (let frame = frameCount - 1; frame >= 0; frame--) {
    const record = records + <usize>frame * RECORD * 4;
    const slot =
      frame === frameCount - 1
        ? weakestOf(record)
        : lowestOfEight(
            f32x4.add(vectorAt(record, MERIT), costOfChange(vectorAt(record, OCTAVE), next)),
            f32x4.add(vectorAt(record, MERIT + 4), costOfChange(vectorAt(record, OCTAVE + 4), next)),
          );
    next = f32x4.splat(floatAt(record, OCTAVE + slot));
    setFloat(lags, frame, floatAt(record, LAG + slot));
    setFloat(heights, frame, floatAt(record, HEIGHT + slot));
  }
}
