/** The sum of a vector's four floats. */
export function sumLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** `total + left * right`, lane by lane. */
export function multiplyAdd(total: v128, left: v128, right: v128): v128 {
  return f32x4.add(total, f32x4.mul(left, right));
}
