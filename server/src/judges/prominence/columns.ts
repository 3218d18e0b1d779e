/** One feature's value at each beat of a take; NaN where it is unknown. */
export type Column = Float32Array;

export function column<T>(
  items: readonly T[],
  valueOf: (item: T, index: number) => number | boolean,
): Column {
  const values = new Float32Array(items.length);
  for (let at = 0; at < items.length; at++) values[at] = Number(valueOf(items[at], at));
  return values;
}

/** The values of the beats `step` later. */
export function shifted(values: Column, step: number): Column {
  const moved = new Float32Array(values.length).fill(NaN);
  if (Math.abs(step) < values.length)
    moved.set(
      step > 0 ? values.subarray(step) : values.subarray(0, values.length + step),
      Math.max(0, -step),
    );
  return moved;
}

export function minus(values: Column, others: Column): Column {
  return values.map((value, at) => value - others[at]);
}

export function known(values: Column): Column {
  return values.filter((value) => !Number.isNaN(value));
}

/** The mean, deviation and maximum of the known values within `reach` beats of each, itself left out. */
export function surroundings(values: Column, reach: number): Record<'mean' | 'deviation' | 'max', Column> {
  const [mean, deviation, max] = [0, 1, 2].map(() => new Float32Array(values.length));
  for (let at = 0; at < values.length; at++) {
    let [count, total, squares, highest] = [0, 0, 0, -Infinity];
    for (let other = Math.max(0, at - reach); other <= Math.min(values.length - 1, at + reach); other++) {
      const value = values[other];
      if (other === at || Number.isNaN(value)) continue;
      count++;
      total += value;
      squares += value * value;
      highest = Math.max(highest, value);
    }
    mean[at] = total / count;
    deviation[at] = Math.sqrt(Math.max(0, squares / count - (total / count) ** 2));
    max[at] = count > 0 ? highest : NaN;
  }
  return { mean, deviation, max };
}

/** Compresses large differences, so that an octave error does not outweigh all else. */
export function squashed(values: Column): Column {
  return values.map((value) => Math.sign(value) * Math.log1p(Math.abs(value)));
}

/** Writes columns into a table of rows, from row `first` on. */
export function writeRows(rows: Float32Array, first: number, columns: readonly Column[]): void {
  const width = columns.length;
  columns.forEach((values, feature) => {
    for (let at = 0; at < values.length; at++) rows[(first + at) * width + feature] = values[at];
  });
}
