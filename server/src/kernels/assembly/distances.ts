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
