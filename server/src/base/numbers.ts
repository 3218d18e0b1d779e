export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** Adds a multiple of each value to its total, in place. */
export function addScaled(totals: Float64Array, values: ArrayLike<number>, scale = 1): Float64Array {
  for (let i = 0; i < totals.length; i++) totals[i] += scale * values[i];
  return totals;
}

export function squaredDistance(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let total = 0;
  for (let axis = 0; axis < one.length; axis++) total += (one[axis] - other[axis]) ** 2;
  return total;
}

/** NaN for no values. */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Population standard deviation; NaN for no values. */
export function deviation(values: ArrayLike<number>): number {
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
  return Math.sqrt(squares / values.length);
}

/** Linear interpolation between order statistics; NaN for no values. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = new Float64Array(values).sort();
  const position = share * (sorted.length - 1);
  const low = sorted[Math.floor(position)];
  return low + (sorted[Math.ceil(position)] - low) * (position % 1);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: number[]): number[] {
  let [highest, total] = [-Infinity, 0];
  for (let i = 0; i < scores.length; i++) highest = Math.max(highest, scores[i]);
  for (let i = 0; i < scores.length; i++) total += scores[i] = Math.exp(scores[i] - highest);
  for (let i = 0; i < scores.length; i++) scores[i] /= total;
  return scores;
}

/** The logarithm of the sum of two numbers that are given as logarithms. */
export function logAdd(a: number, b: number): number {
  const gap = -Math.abs(a - b);
  return Math.max(a, b) + (gap > -30 ? Math.log(1 + Math.exp(gap)) : 0);
}

/** The first index of the largest value. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** Binary search: the first index below `count` where `holds` is true, or `count`. Once true, it must stay true. */
export function firstWhere(count: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The indices below `count` where something holds. */
export function indicesWhere(count: number, holds: (index: number) => boolean): number[] {
  const indices: number[] = [];
  for (let index = 0; index < count; index++) if (holds(index)) indices.push(index);
  return indices;
}

/** Short plain arrays are much cheaper to make than typed ones. -0 makes them arrays of doubles at once. */
export const zeros = (count: number): number[] => new Array<number>(count).fill(-0);
