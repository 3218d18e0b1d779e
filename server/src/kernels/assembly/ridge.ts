// The loops of kernel ridge regression.
import { floatAt, setFloat, setVector, vectorAt } from './shared/floats';
import { multiplyAdd, sumEach, sumLanes } from './shared/lanes';

/**
 * For each point, writes a row of e to the minus its squared distance from each landmark. `width` is a multiple of 4.
 * Up to 3 landmarks are read, and 3 floats written, beyond the last.
 */
export function likeness(
  points: usize,
  pointCount: i32,
  landmarks: usize,
  count: i32,
  width: i32,
  output: usize,
): void {
  const rowBytes = <usize>width * 4;
  for (let point = 0; point < pointCount; point++) {
    const own = points + <usize>point * rowBytes;
    for (let landmark = 0; landmark < count; landmark += 4) {
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let at: usize = 0, other = landmarks + <usize>landmark * rowBytes; at < rowBytes; at += 16) {
        const values = v128.load(own + at);
        a = addSquares(a, values, other + at);
        b = addSquares(b, values, other + at + rowBytes);
        c = addSquares(c, values, other + at + 2 * rowBytes);
        d = addSquares(d, values, other + at + 3 * rowBytes);
      }
      setVector(output, point * count + landmark, decay(sumEach(a, b, c, d)));
    }
  }
}

function addSquares(total: v128, values: v128, others: usize): v128 {
  const gap = f32x4.sub(values, v128.load(others));
  return multiplyAdd(total, gap, gap);
}

/** e to the minus each: a whole power of 2, which is an exponent's bits, times a Taylor series for the rest. */
function decay(values: v128): v128 {
  const capped = f32x4.pmin(values, f32x4.splat(40));
  const power = f32x4.nearest(f32x4.mul(capped, f32x4.splat(-Mathf.LOG2E)));
  const rest = f32x4.neg(multiplyAdd(capped, power, f32x4.splat(Mathf.LN2)));
  let series = f32x4.splat(1);
  for (let term: f32 = 6; term > 0; term--)
    series = multiplyAdd(f32x4.splat(1), series, f32x4.mul(rest, f32x4.splat(1 / term)));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(power), 23));
}

/** Writes each class's score for one row of likeness. A class has its share, then a coefficient for each landmark. */
export function weigh(row: usize, count: i32, coefficients: usize, classCount: i32, scores: usize): void {
  for (let label = 0; label < classCount; label++) {
    const own = coefficients + <usize>label * (count + 1) * 4;
    let totals = f32x4.splat(0);
    let at = 0;
    for (; at + 4 <= count; at += 4) totals = multiplyAdd(totals, vectorAt(row, at), vectorAt(own, at + 1));
    let score = floatAt(own, 0) + sumLanes(totals);
    for (; at < count; at++) score += floatAt(row, at) * floatAt(own, at + 1);
    setFloat(scores, label, score);
  }
}

/** Adds each row's products with itself to the lower triangle of a square. All are doubles; 3 rows of zeros follow the last. */
export function addOuterProducts(rows: usize, count: i32, width: i32, square: usize): void {
  const rowBytes = <usize>width * 8;
  for (let row = 0; row < count; row += 4) {
    const first = rows + <usize>row * rowBytes;
    const second = first + rowBytes;
    const third = second + rowBytes;
    const fourth = third + rowBytes;
    for (let own: usize = 0; own < rowBytes; own += 8) {
      const line = square + own * <usize>width;
      const a = v128.load64_splat(first + own);
      const b = v128.load64_splat(second + own);
      const c = v128.load64_splat(third + own);
      const d = v128.load64_splat(fourth + own);
      let at: usize = 0;
      for (; at < own; at += 16) {
        const front = f64x2.add(f64x2.mul(a, v128.load(first + at)), f64x2.mul(b, v128.load(second + at)));
        const back = f64x2.add(f64x2.mul(c, v128.load(third + at)), f64x2.mul(d, v128.load(fourth + at)));
        v128.store(line + at, f64x2.add(v128.load(line + at), f64x2.add(front, back)));
      }
      if (at > own) continue;
      const squares = f64x2.add(
        f64x2.add(f64x2.mul(a, a), f64x2.mul(b, b)),
        f64x2.add(f64x2.mul(c, c), f64x2.mul(d, d)),
      );
      store<f64>(line + own, load<f64>(line + own) + f64x2.extract_lane(squares, 0));
    }
  }
}
