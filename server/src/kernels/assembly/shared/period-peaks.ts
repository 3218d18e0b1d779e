// Each frame's candidates for its period: the peaks of its correlation.
import { floatAt, setFloat, setVector, vectorAt } from './floats';
import { lowestOfEight, multiplyAdd, sumEach } from './lanes';
import { BLOCK, FIRST_BLOCK, HEIGHT, LAG, MERIT, OCTAVE, PEAKS, RECORD, SIDE_WEIGHT } from './period-layout';

const MOST_LAGS = 144;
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
      const product = multiplyAdd(vectorAt(own, lag), sides, f32x4.splat(<f32>SIDE_WEIGHT));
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

export function weakestOf(record: usize): i32 {
  return lowestOfEight(vectorAt(record, MERIT), vectorAt(record, MERIT + 4));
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
