// Solves a positive definite system by Cholesky's factorisation. All numbers are doubles.

function dot(left: usize, right: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(left + at), v128.load(right + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(left + at, 16), v128.load(right + at, 16)));
  }
  even = f64x2.add(even, odd);
  let total = f64x2.extract_lane(even, 0) + f64x2.extract_lane(even, 1);
  for (; at < bytes; at += 8) total += load<f64>(left + at) * load<f64>(right + at);
  return total;
}

/** Reads the square's lower triangle, and replaces each of `count` rows of values by its solution. */
export function solve(square: usize, size: usize, rows: usize, count: usize): void {
  const rowBytes = size * 8;
  for (let own: usize = 0; own < rowBytes; own += 8) {
    const line = square + own * size;
    for (let other: usize = 0; other <= own; other += 8) {
      const above = square + other * size;
      const rest = load<f64>(line + other) - dot(line, above, other);
      store<f64>(line + other, other < own ? rest / load<f64>(above + other) : sqrt(max(1e-9, rest)));
      // The upper triangle takes the transpose, so that both substitutions run along rows.
      store<f64>(above + own, load<f64>(line + other));
    }
  }
  for (let values = rows; values < rows + count * rowBytes; values += rowBytes) {
    for (let own: usize = 0; own < rowBytes; own += 8) {
      const line = square + own * size;
      store<f64>(values + own, (load<f64>(values + own) - dot(line, values, own)) / load<f64>(line + own));
    }
    for (let next = rowBytes; next > 0; next -= 8) {
      const own = next - 8;
      const line = square + own * size;
      const rest = load<f64>(values + own) - dot(line + next, values + next, rowBytes - next);
      store<f64>(values + own, rest / load<f64>(line + own));
    }
  }
}
