// Filters and measures the signal in which periods are sought.
import { floatAt, setFloat, setVector, vectorAt } from './floats';
import { multiplyAdd, sumLanes } from './lanes';
import { BLOCK, ENERGY_FLOOR, FIRST_BLOCK, SIDE_WEIGHT } from './period-layout';

/**
 * Removes rumble in place, and measures what is left.
 * @param energies Receives the energy of the block that starts at each sample.
 * @param scales Receives 1 over the root of the energy of the window around that block.
 * All three arrays need three blocks of room before and after `count` floats.
 */
export function prepare(signal: usize, count: i32, cutoffShare: f64, energies: usize, scales: usize): void {
  highPass(signal, count, <f32>Math.tan(Math.PI * cutoffShare));
  // For now, `scales` holds the energy of each four samples.
  for (let i = -BLOCK; i < count + 2 * BLOCK; i += 4) {
    let total = f32x4.splat(0);
    for (let shift = 0; shift < 4; shift++)
      total = multiplyAdd(total, vectorAt(signal, i + shift), vectorAt(signal, i + shift));
    setVector(scales, i, total);
  }
  for (let i = -BLOCK; i < count + BLOCK; i += 4) {
    let total = f32x4.splat(0);
    for (let shift = 0; shift < BLOCK; shift += 8)
      total = f32x4.add(total, f32x4.add(vectorAt(scales, i + shift), vectorAt(scales, i + shift + 4)));
    setVector(energies, i, total);
  }
  for (let i = -BLOCK; i < count + BLOCK; i += 4) {
    const sides = f32x4.add(vectorAt(energies, i - BLOCK), vectorAt(energies, i + BLOCK));
    const total = multiplyAdd(vectorAt(energies, i), sides, f32x4.splat(<f32>SIDE_WEIGHT));
    setVector(
      scales,
      i,
      f32x4.div(f32x4.splat(1), f32x4.sqrt(f32x4.pmax(total, f32x4.splat(<f32>ENERGY_FLOOR)))),
    );
  }
}

/** A second-order Butterworth filter, in place. */
function highPass(signal: usize, count: i32, warped: f32): void {
  const gain = <f32>1 / (warped * (warped + Mathf.SQRT2) + 1);
  const feedback = (<f32>1 - warped * warped) * gain * 2;
  const damping = (warped * (warped - Mathf.SQRT2) + 1) * gain;
  let input = floatAt(signal, 0);
  let slope: f32 = 0;
  let last: f32 = 0;
  let beforeLast: f32 = 0;
  for (let i = 0; i < count; i++) {
    const change = floatAt(signal, i) - input;
    input = floatAt(signal, i);
    // The constant keeps digital silence out of slow denormal numbers.
    const output = gain * (change - slope) + 1e-10 - damping * beforeLast + feedback * last;
    slope = change;
    beforeLast = last;
    last = output;
    setFloat(signal, i, output);
  }
}

/**
 * Correlates each frame's own block at its lag, which shows the edges of a voice more sharply than the window does.
 * The same is done for the signal's slope, in which the higher harmonics count more. Only folds that close have them.
 */
export function correlateBlocks(
  signal: usize,
  frameCount: i32,
  lags: usize,
  heights: usize,
  slopeHeights: usize,
  slopePowers: usize,
): void {
  for (let frame = 0; frame < frameCount; frame++) {
    const lag = <i32>floatAt(lags, frame);
    const fraction = f32x4.splat(floatAt(lags, frame) - <f32>lag);
    const start = FIRST_BLOCK + frame * BLOCK;
    let products = f32x4.splat(0);
    let energy = products;
    let slopeProducts = products;
    let slopeEnergy = products;
    let ownSlopeEnergy = products;
    for (let own = start; own < start + BLOCK; own += 4) {
      const i = own - (lag >> 1);
      const early = vectorAt(signal, i);
      const earlySlope = f32x4.sub(early, vectorAt(signal, i - 1));
      const whole = vectorAt(signal, i + lag);
      const rise = f32x4.sub(vectorAt(signal, i + lag + 1), whole);
      const riseBefore = f32x4.sub(whole, vectorAt(signal, i + lag - 1));
      const late = multiplyAdd(whole, fraction, rise);
      const lateSlope = multiplyAdd(riseBefore, fraction, f32x4.sub(rise, riseBefore));
      const ownSlope = f32x4.sub(vectorAt(signal, own), vectorAt(signal, own - 1));
      products = multiplyAdd(products, early, late);
      energy = multiplyAdd(multiplyAdd(energy, early, early), late, late);
      slopeProducts = multiplyAdd(slopeProducts, earlySlope, lateSlope);
      slopeEnergy = multiplyAdd(multiplyAdd(slopeEnergy, earlySlope, earlySlope), lateSlope, lateSlope);
      ownSlopeEnergy = multiplyAdd(ownSlopeEnergy, ownSlope, ownSlope);
    }
    // The mean of the two energies, unlike their geometric mean, marks the frame in which a voice sets in.
    setFloat(heights, frame, (sumLanes(products) * 2) / (sumLanes(energy) + <f32>ENERGY_FLOOR));
    setFloat(
      slopeHeights,
      frame,
      (sumLanes(slopeProducts) * 2) / (sumLanes(slopeEnergy) + <f32>ENERGY_FLOOR),
    );
    setFloat(slopePowers, frame, sumLanes(ownSlopeEnergy) / <f32>BLOCK);
  }
}
