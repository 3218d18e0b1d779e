// The inner loops of Intona's F0 tracker, on a signal sampled at 4 kHz. Lags count its samples, and an octave is a step
// of 1 in the binary log of the lag.
import { floatAt, setFloat, setVector, vectorAt } from './shared/floats';
import { multiplyAdd, sumEach, sumLanes } from './shared/lanes';

/** A frame's step, and the length of a block. A frame's window is its own block and half the weight of the two beside it. */
const BLOCK = 40;
const SIDE_WEIGHT: f32 = 0.5;
/** Where the first frame's block starts. */
const FIRST_BLOCK = 30;
const MOST_LAGS = 144;
/** About the energy of 16-bit rounding noise in a block. It turns the 0/0 of digital silence into 0. */
const ENERGY_FLOOR: f32 = 4e-9;

/** A frame keeps this many peaks. Its record is a run of floats for each of four fields; periods.ts repeats the size. */
const PEAKS = 8;
const OCTAVE = 0;
const MERIT = PEAKS;
const LAG = 2 * PEAKS;
const HEIGHT = 3 * PEAKS;
const RECORD = 4 * PEAKS;
const NO_PEAK: f32 = -1e6;

/** Multiples of the period correlate as well as the period, so each octave down loses this share of its merit. */
const OCTAVE_COST: f32 = 0.035;
/** A formant's ringing has died down after this lag (7 ms), where a true period still repeats. */
const ECHO_LAG: f32 = 28;
/** From about 620 Hz, a peak that is this high both at its lag and at its echo is a sung note. Above 900 Hz no other counts. */
const LONGEST_NOTE_LAG = 6;
const LEAST_NOTE_HEIGHT: f32 = 0.96;
const SHORTEST_SPOKEN_LAG: f32 = 4000.0 / 900.0;

const blockProducts = memory.data(3 * MOST_LAGS * 4, 16);
const row = memory.data(MOST_LAGS * 4 + 32, 16) + 16;
const octaves = memory.data(MOST_LAGS * 4, 16);
for (let lag = 1; lag < MOST_LAGS; lag++) setFloat(octaves, lag, Mathf.log2(<f32>lag));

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
    const total = multiplyAdd(vectorAt(energies, i), sides, f32x4.splat(SIDE_WEIGHT));
    setVector(scales, i, f32x4.div(f32x4.splat(1), f32x4.sqrt(f32x4.pmax(total, f32x4.splat(ENERGY_FLOOR)))));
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
 * Finds the peaks of each frame's normalised cross-correlation. The two windows of a lag lie evenly to both sides of
 * the frame, so a low voice is not heard early.
 */
export function findPeaks(
  signal: usize,
  scales: usize,
  frameCount: i32,
  shortestLag: f32,
  longestLag: f32,
  records: usize,
): void {
  const lagCount = (<i32>longestLag + 6) & ~3;
  let before = blockProducts;
  let own = before + MOST_LAGS * 4;
  let after = own + MOST_LAGS * 4;
  multiplyBlock(signal + (FIRST_BLOCK - BLOCK) * 4, lagCount, before);
  multiplyBlock(signal + FIRST_BLOCK * 4, lagCount, own);
  for (let frame = 0; frame < frameCount; frame++) {
    const start = FIRST_BLOCK + frame * BLOCK;
    multiplyBlock(signal + <usize>(start + BLOCK) * 4, lagCount, after);
    for (let lag = 0; lag < lagCount; lag += 4) {
      const sides = f32x4.add(vectorAt(before, lag), vectorAt(after, lag));
      const product = multiplyAdd(vectorAt(own, lag), sides, f32x4.splat(SIDE_WEIGHT));
      const early = vectorAt(scales, start - (lag >> 1) - 1);
      const late = vectorAt(scales, start + (lag >> 1));
      const scale = f32x4.mul(f32x4.shuffle(early, early, 1, 1, 0, 0), f32x4.shuffle(late, late, 0, 1, 1, 2));
      setVector(row, lag, f32x4.mul(product, scale));
    }
    recordPeaks(records + <usize>frame * RECORD * 4, lagCount, shortestLag, longestLag);
    const spare = before;
    before = own;
    own = after;
    after = spare;
  }
}

function multiplyBlock(block: usize, lagCount: i32, output: usize): void {
  for (let lag = 0; lag < lagCount; lag += 4) {
    const early = block - <usize>(lag >> 1) * 4 - 4;
    const late = block + <usize>(lag >> 1) * 4;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let offset: usize = 0; offset < <usize>BLOCK * 4; offset += 16) {
      const nearer = v128.load(early + offset, 4);
      const further = v128.load(early + offset);
      const middle = v128.load(late + offset, 4);
      a = multiplyAdd(a, nearer, v128.load(late + offset));
      b = multiplyAdd(b, nearer, middle);
      c = multiplyAdd(c, further, middle);
      d = multiplyAdd(d, further, v128.load(late + offset, 8));
    }
    setVector(output, lag, inline.always(sumEach(a, b, c, d)));
  }
}

/** The top of the parabola through the correlations around a whole lag, within half a lag of it. */
function heightNear(lag: i32): f32 {
  const slope = (floatAt(row, lag + 1) - floatAt(row, lag - 1)) * 0.5;
  const curvature = floatAt(row, lag) * 2 - floatAt(row, lag + 1) - floatAt(row, lag - 1);
  return (
    floatAt(row, lag) +
    (curvature > abs(slope) * 2 ? (slope * slope * 0.5) / curvature : abs(slope) * 0.5 - curvature * 0.125)
  );
}

/** The correlation at any lag, where the row is a sinusoid of this period. */
function sinusoidHeight(lag: f32, period: f32): f32 {
  const whole = <i32>(lag + 0.5);
  const step = (Mathf.PI * 2) / period;
  const angle = step * (lag - <f32>whole);
  const quadrature = (floatAt(row, whole + 1) - floatAt(row, whole - 1)) / (Mathf.sin(step) * 2);
  return floatAt(row, whole) * Mathf.cos(angle) + quadrature * Mathf.sin(angle);
}

/**
 * The exact lag of a high note near a whole one, or 0. Only its fundamental passes the low-pass, so its correlation is
 * a sinusoid, with too few lags in a period for a parabola to find the top: the octave below would win.
 */
function sungLag(whole: i32, lagCount: i32): f32 {
  const own = floatAt(row, whole);
  const cosine = (floatAt(row, whole + 1) + floatAt(row, whole - 1)) / (own * 2);
  if (own < 0.5 || abs(cosine) > 0.9) return 0;
  const step = Mathf.acos(cosine);
  const quadrature = (floatAt(row, whole + 1) - floatAt(row, whole - 1)) / (Mathf.sin(step) * 2);
  const lag = <f32>whole + Mathf.atan2(quadrature, own) / step;
  const echoLag = lag * ceil(ECHO_LAG / lag);
  const echo = echoLag < <f32>(lagCount - 2) ? sinusoidHeight(echoLag, lag) : <f32>1;
  return min(echo, sinusoidHeight(lag, lag)) >= LEAST_NOTE_HEIGHT ? lag : 0;
}

function recordPeaks(record: usize, lagCount: i32, shortestLag: f32, longestLag: f32): void {
  const shortestSpoken = max(shortestLag, SHORTEST_SPOKEN_LAG);
  // A frame without a peak offers the middle of the range.
  const middle = sqrt(min(shortestSpoken, longestLag) * longestLag);
  for (let slot = 0; slot < PEAKS; slot += 4) {
    setVector(record, OCTAVE + slot, f32x4.splat(floatAt(octaves, <i32>middle)));
    setVector(record, MERIT + slot, f32x4.splat(NO_PEAK));
  }
  setFloat(record, MERIT, 0);
  setFloat(record, LAG, middle);
  setFloat(record, HEIGHT, 0);

  let count = 0;
  for (let base = 0; base < lagCount; base += 32) {
    for (let mask = peakMask(base, min(base + 32, lagCount)); mask !== 0; mask &= mask - 1) {
      const whole = base + ctz(mask);
      if (whole < 2 || whole > lagCount - 2) continue;
      const slope = (floatAt(row, whole + 1) - floatAt(row, whole - 1)) * 0.5;
      let shift = slope / (floatAt(row, whole) * 2 - floatAt(row, whole + 1) - floatAt(row, whole - 1));
      const noteLag = whole <= LONGEST_NOTE_LAG ? sungLag(whole, lagCount) : 0;
      if (noteLag > 0) shift = noteLag - <f32>whole;
      const lag = <f32>whole + shift;
      if (!(lag >= (noteLag > 0 ? shortestLag : shortestSpoken) && lag <= longestLag)) continue;
      const height = noteLag > 0 ? sinusoidHeight(lag, lag) : floatAt(row, whole) + slope * shift * 0.5;
      const octave =
        floatAt(octaves, whole) + (floatAt(octaves, whole + 1) - floatAt(octaves, whole)) * shift;
      const echoLag = <i32>(lag * ceil(ECHO_LAG / lag) + 0.5);
      const echo = lag < ECHO_LAG && echoLag < lagCount - 1 ? heightNear(echoLag) : height;
      const merit =
        (height + (echo < height && noteLag === 0 ? echo : height)) *
        0.5 *
        (<f32>1 - OCTAVE_COST * (octave - 4));

      const slot = count < PEAKS ? count++ : weakestOf(record);
      if (count === PEAKS && merit < floatAt(record, MERIT + slot)) continue;
      setFloat(record, OCTAVE + slot, octave);
      setFloat(record, MERIT + slot, merit);
      setFloat(record, LAG + slot, lag);
      setFloat(record, HEIGHT + slot, height < 1 ? height : 1);
    }
  }
}

/** A bit for each positive local maximum of the row. */
function peakMask(from: i32, to: i32): i32 {
  let mask = 0;
  for (let lag = from; lag < to; lag += 4) {
    const own = vectorAt(row, lag);
    const rises = f32x4.gt(own, f32x4.pmax(vectorAt(row, lag - 1), f32x4.splat(0)));
    mask |= i32x4.bitmask(v128.and(rises, f32x4.ge(own, vectorAt(row, lag + 1)))) << (lag - from);
  }
  return mask;
}

function weakestOf(record: usize): i32 {
  return lowestOfEight(vectorAt(record, MERIT), vectorAt(record, MERIT + 4));
}

function lowestOfEight(front: v128, back: v128): i32 {
  let lowest = f32x4.pmin(front, back);
  lowest = f32x4.pmin(lowest, f32x4.shuffle(lowest, lowest, 2, 3, 0, 1));
  lowest = f32x4.pmin(lowest, f32x4.shuffle(lowest, lowest, 1, 0, 3, 2));
  return ctz(i32x4.bitmask(f32x4.eq(front, lowest)) | (i32x4.bitmask(f32x4.eq(back, lowest)) << 4) | 128);
}

/** The lag of a frame's best peak, if its merit is at least `leastMerit`; else 0. `advantage` is added for each octave up. */
export function clearLag(records: usize, frame: i32, leastMerit: f32, advantage: f32): f32 {
  const record = records + <usize>frame * RECORD * 4;
  const factor = f32x4.splat(advantage);
  const best = lowestOfEight(
    f32x4.sub(f32x4.mul(vectorAt(record, OCTAVE), factor), vectorAt(record, MERIT)),
    f32x4.sub(f32x4.mul(vectorAt(record, OCTAVE + 4), factor), vectorAt(record, MERIT + 4)),
  );
  return floatAt(record, MERIT + best) >= leastMerit ? floatAt(record, LAG + best) : 0;
}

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
    setFloat(heights, frame, (sumLanes(products) * 2) / (sumLanes(energy) + ENERGY_FLOOR));
    setFloat(slopeHeights, frame, (sumLanes(slopeProducts) * 2) / (sumLanes(slopeEnergy) + ENERGY_FLOOR));
    setFloat(slopePowers, frame, sumLanes(ownSlopeEnergy) / <f32>BLOCK);
  }
}
