import { setFloat, vectorAt } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

/** Writes the squared distance from row `own` to each of `count` rows. `width` is a multiple of 8 floats. */
export function distancesFrom(rows: usize, count: i32, width: i32, own: i32, distances: usize): void {
  const query = rows + <usize>own * width * 4;
  for (let other = 0; other < count; other++) {
    const row = rows + <usize>other * width * 4;
    let even = f32x4.splat(0);
    let odd = f32x4.splat(0);
    for (let i = 0; i < width; i += 8) {
      const first = f32x4.sub(vectorAt(query, i), vectorAt(row, i));
      const second = f32x4.sub(vectorAt(query, i + 4), vectorAt(row, i + 4));
      even = multiplyAdd(even, first, first);
      odd = multiplyAdd(odd, second, second);
    }
    setFloat(distances, other, sumLanes(f32x4.add(even, odd)));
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
