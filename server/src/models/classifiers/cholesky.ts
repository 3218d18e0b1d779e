/** Factors a positive definite matrix from its lower triangle, in place, and gives what solves it for any values, also in place. */
export function solverOf(lower: Float64Array[]): (values: Float64Array) => Float64Array {
  for (let row = 0; row < lower.length; row++) {
    const line = lower[row];
    for (let column = 0; column <= row; column++) {
      const above = lower[column];
      let rest = line[column];
      for (let at = 0; at < column; at++) rest -= line[at] * above[at];
      line[column] = column < row ? rest / above[column] : Math.sqrt(Math.max(1e-9, rest));
    }
  }
  return (values) => {
    for (let row = 0; row < lower.length; row++) {
      const line = lower[row];
      let rest = values[row];
      for (let at = 0; at < row; at++) rest -= line[at] * values[at];
      values[row] = rest / line[row];
    }
    for (let row = lower.length - 1; row >= 0; row--) {
      const line = lower[row];
      const value = (values[row] /= line[row]);
      for (let at = 0; at < row; at++) values[at] -= line[at] * value;
    }
    return values;
  };
}
