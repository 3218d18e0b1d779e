import { countOf } from './units';

const TAIL = 0.025;

/** The exact 95% interval of a share (Clopper and Pearson), which also holds for few errors or none. */
export function shareInterval(count: number, total: number): [low: number, high: number] {
  return [1 - upperBound(total - count, total), upperBound(count, total)];
}

/** "7 of 200 labels are wrong: 3.5%, with a 95% interval from 1.4% to 7.1%." */
export function describeErrorRate(wrong: number, checked: number): string {
  const [rate, low, high] = [wrong / checked, ...shareInterval(wrong, checked)].map(
    (share) => `${(100 * share).toFixed(1)}%`,
  );
  return `${wrong} of ${countOf(checked, 'label')} ${wrong === 1 ? 'is' : 'are'} wrong: ${rate}, with a 95% interval from ${low} to ${high}.`;
}

/** The share at which so low a count has the chance TAIL, by bisection. */
function upperBound(count: number, total: number): number {
  if (count === total) return 1;
  let [low, high] = [0, 1];
  for (let step = 0; step < 40; step++) {
    const share = (low + high) / 2;
    let logChance = total * Math.log1p(-share);
    let atMost = 0;
    for (let k = 0; k <= count; k++) {
      atMost += Math.exp(logChance);
      logChance += Math.log(((total - k) / (k + 1)) * (share / (1 - share)));
    }
    if (atMost > TAIL) low = share;
    else high = share;
  }
  return high;
}
