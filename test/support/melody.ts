import { Random } from '../../server/src/base/random';
import { slopeLetter } from '../../server/src/melody/letters';

/** Seeded codes of 2 to 14 slopes. Rises and falls alternate, and a slope's size follows the one before. */
export function randomCodes(count: number, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    let [direction, sizeSt] = [random.below(2) * 2 - 1, 3];
    return Array.from({ length: 2 + random.below(13) }, () => {
      direction = -direction;
      sizeSt = 0.25 * sizeSt - 3.9 * Math.log(1 - random.next());
      return slopeLetter(direction * sizeSt);
    }).join('');
  });
}
