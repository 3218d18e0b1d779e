/** The sum of a vector's four floats. */
export function sumLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** `total + left * right`, lane by lane. */
export function multiplyAdd(total: v128, left: v128, right: v128): v128 {
  return f32x4.add(total, f32x4.mul(left, right));
}

/** The sums of four vectors, one in each lane. */
export function sumEach(first: v128, second: v128, third: v128, fourth: v128): v128 {
  const front = f32x4.add(f32x4.shuffle(first, second, 0, 4, 1, 5), f32x4.shuffle(first, second, 2, 6, 3, 7));
  const back = f32x4.add(f32x4.shuffle(third, fourth, 0, 4, 1, 5), f32x4.shuffle(third, fourth, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(front, back, 0, 1, 4, 5), f32x4.shuffle(front, back, 2, 3, 6, 7));
}

/** The place of the lowest float in two vectors. */
export function lowestOfEight(front: v128, back: v128): i32 {
  let lowest = f32x4.pmin(front, back);
  lowest = f32x4.pmin(lowest, f32x4.shuffle(lowest, lowest, 2, 3, 0, 1));
  lowest = f32x4.pmin(lowest, f32x4.shuffle(lowest, lowest, 1, 0, 3, 2));
  return ctz(i32x4.bitmask(f32x4.eq(front, lowest)) | (i32x4.bitmask(f32x4.eq(back, lowest)) << 4) | 128);
}

/** Natural logarithms of positive floats: the exponent, plus 2 atanh((m - 1) / (m + 1)) for a mantissa m near 1. */
export function logLanes(values: v128): v128 {
  const bitsOfRootHalf = i32x4.splat(0x3f3504f3);
  const exponent = i32x4.shr_s(i32x4.sub(values, bitsOfRootHalf), 23);
  const mantissa = i32x4.sub(values, i32x4.shl(exponent, 23));
  const ratio = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const square = f32x4.mul(ratio, ratio);
  let series = multiplyAdd(f32x4.splat(2.0 / 5), square, f32x4.splat(2.0 / 7));
  series = multiplyAdd(f32x4.splat(2.0 / 3), square, series);
  series = multiplyAdd(f32x4.splat(2), square, series);
  return multiplyAdd(f32x4.mul(ratio, series), f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2));
}
