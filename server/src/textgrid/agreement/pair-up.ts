import type { TimeRange } from '../../base/units';

/** An index in A and one in B. */
export type Pair = readonly [a: number, b: number];

interface Chain {
  readonly pair: Pair;
  readonly weight: number;
  readonly before?: Chain;
}

/**
 * The pairs with the greatest total weight in which no item stands twice and both sides keep their order.
 * Starts and ends must rise on each side. Only items at most `reachSec` apart are weighed, and 0 forbids a pair.
 */
export function pairUp(
  a: readonly TimeRange[],
  b: readonly TimeRange[],
  reachSec: number,
  weigh: (a: TimeRange, b: TimeRange) => number,
): Pair[] {
  if (a.length === b.length && a.every(({ start, end }, at) => start === b[at].start && end === b[at].end))
    return a.map((_, at) => [at, at]);

  /** At j: the best chain over A's items so far and B's first j. */
  const best: (Chain | undefined)[] = [undefined];
  const weightOf = (chain: Chain | undefined): number => chain?.weight ?? 0;
  let from = 0;
  a.forEach((item, i) => {
    while (best.length <= b.length && b[best.length - 1].start <= item.end + reachSec) best.push(best.at(-1));
    while (from < best.length - 1 && b[from].end < item.start - reachSec) from++;
    let before = best[from];
    for (let j = from; j < best.length - 1; j++) {
      const withoutItem = best[j + 1];
      const rival = weightOf(best[j]) > weightOf(withoutItem) ? best[j] : withoutItem;
      const weight = weightOf(before) + weigh(item, b[j]);
      best[j + 1] = weight > weightOf(rival) ? { pair: [i, j], weight, before } : rival;
      before = withoutItem;
    }
  });
  const pairs: Pair[] = [];
  for (let chain = best.at(-1); chain; chain = chain.before) pairs.push(chain.pair);
  return pairs.reverse();
}

/** Calls `visit` for each pair and, with the other index absent, for each item that has no partner. */
export function eachPairOrSingle(
  pairs: readonly Pair[],
  [countA, countB]: Pair,
  visit: (a: number | undefined, b: number | undefined) => void,
): void {
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...pairs, [countA, countB]]) {
    while (i < nextI) visit(i++, undefined);
    while (j < nextJ) visit(undefined, j++);
    if (i < countA) visit(i++, j++);
  }
}
