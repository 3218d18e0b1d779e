// The derivatives of a conditional logit's log-likelihood. Rows are read in whole vectors, so the last of each reaches
// into the next row: the weights are padded with zeros, and the caller ignores what is written beyond `width`.
import { floatAt, setFloat, setVector, vectorAt } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

/** Rivals that are less likely than this add nothing to speak of. */
const NEGLIGIBLE: f32 = 1e-3;

let width = 0;
let candidates = 0;
let zeros: usize = 0;
let expected: usize = 0;
let centred: usize = 0;
let shares: usize = 0;

/** @param scratch Zeroed room for three padded rows, and a float for each option. */
export function setShape(features: i32, rowsPerChoice: i32, scratch: usize): void {
  width = features;
  candidates = rowsPerChoice;
  zeros = scratch;
  expected = zeros + paddedBytes();
  centred = expected + paddedBytes();
  shares = centred + paddedBytes();
}

function paddedBytes(): usize {
  return ((width + 3) & ~3) * 4;
}

/** A feature that is NaN says nothing. */
export function zeroUnknown(rows: usize, count: i32): void {
  for (let at = 0; at < count; at += 4)
    setVector(rows, at, v128.and(vectorAt(rows, at), f32x4.eq(vectorAt(rows, at), vectorAt(rows, at))));
}

/** A lone candidate is the second of two options. */
function rowOf(rows: usize, option: i32): usize {
  return candidates > 1 ? rows + option * width * 4 : option > 0 ? rows : zeros;
}

/** Adds some choices to `sums`: a padded row for the slope, then one for each row of the curvature's lower triangle. */
export function addDerivatives(
  rows: usize,
  chosen: usize,
  count: i32,
  weights: usize,
  errorRate: f32,
  sums: usize,
): void {
  const options = max(2, candidates);
  const byChance = errorRate / <f32>(options - 1);
  for (let choice = 0; choice < count; choice++, rows += candidates * width * 4) {
    const own = load<i32>(chosen + choice * 4);
    fillShares(rows, options, weights);
    if (floatAt(shares, own) > 1 - NEGLIGIBLE) continue;
    memory.fill(expected, 0, paddedBytes());
    for (let option = 0; option < options; option++)
      addScaled(expected, rowOf(rows, option), floatAt(shares, option), width);
    const right = (<f32>1 - errorRate - byChance) * floatAt(shares, own);
    for (let option = 0; option < options; option++) {
      const share = floatAt(shares, option);
      if (share * <f32>options < NEGLIGIBLE && option !== own) continue;
      const row = rowOf(rows, option);
      for (let at = 0; at < width; at += 4)
        setVector(centred, at, f32x4.sub(vectorAt(row, at), vectorAt(expected, at)));
      // A label that is probably wrong teaches little.
      if (option === own) addScaled(sums, centred, byChance > 0 ? right / (right + byChance) : 1, width);
      for (let at = 0, line = sums; at < width; at++)
        inline.always(addScaled((line += paddedBytes()), centred, share * floatAt(centred, at), at + 1));
    }
  }
}

function fillShares(rows: usize, options: i32, weights: usize): void {
  let highest: f32 = -Infinity;
  for (let option = 0; option < options; option++) {
    const row = rowOf(rows, option);
    let score = f32x4.splat(0);
    for (let at = 0; at < width; at += 4)
      score = multiplyAdd(score, vectorAt(row, at), vectorAt(weights, at));
    setFloat(shares, option, sumLanes(score));
    highest = max(highest, floatAt(shares, option));
  }
  let total: f32 = 0;
  for (let option = 0; option < options; option++) {
    // The floor keeps products out of slow denormal numbers.
    const gap = floatAt(shares, option) - highest;
    setFloat(shares, option, gap > -30 ? Mathf.exp(gap) : 0);
    total += floatAt(shares, option);
  }
  for (let option = 0; option < options; option++) setFloat(shares, option, floatAt(shares, option) / total);
}

function addScaled(target: usize, source: usize, scale: f32, count: i32): void {
  for (let at = 0; at < count; at += 4)
    setVector(target, at, multiplyAdd(vectorAt(target, at), vectorAt(source, at), f32x4.splat(scale)));
}
