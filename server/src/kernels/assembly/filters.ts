import { multiplyAdd, sumEach, sumLanes } from './shared/lanes';

/** Positions are fixed-point numbers with this many bits of fraction. */
const FRACTION_BITS: u64 = 32;
const ONE: u64 = 1 << FRACTION_BITS;

function tapsAt(input: usize, position: u64): usize {
  return input + <usize>(position >> FRACTION_BITS) * 4;
}

function phaseAt(position: u64, phaseCount: i32): usize {
  return <usize>(((position & (ONE - 1)) * phaseCount + ONE / 2) >> FRACTION_BITS);
}

/**
 * Output sample n is a weighted sum of `tapCount` inputs from position `first + n * step` on. Works in fours.
 * @param weights `phaseCount + 1` rows of `tapCount` floats (a multiple of 4), by the fraction of that position.
 */
export function resample(
  input: usize,
  output: usize,
  outputCount: i32,
  first: f64,
  step: f64,
  weights: usize,
  tapCount: i32,
  phaseCount: i32,
): void {
  const rowBytes = <usize>tapCount * 4;
  const stride = <u64>nearest(step * <f64>ONE);
  let position = <u64>(first * <f64>ONE);
  for (let sample = 0; sample < outputCount; sample += 4, position += 4 * stride) {
    const tapsA = tapsAt(input, position);
    const tapsB = tapsAt(input, position + stride);
    const tapsC = tapsAt(input, position + 2 * stride);
    const tapsD = tapsAt(input, position + 3 * stride);
    const rowA = weights + phaseAt(position, phaseCount) * rowBytes;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    if (phaseCount === 1) {
      for (let offset: usize = 0; offset < rowBytes; offset += 16) {
        const shared = v128.load(rowA + offset);
        a = multiplyAdd(a, v128.load(tapsA + offset), shared);
        b = multiplyAdd(b, v128.load(tapsB + offset), shared);
        c = multiplyAdd(c, v128.load(tapsC + offset), shared);
        d = multiplyAdd(d, v128.load(tapsD + offset), shared);
      }
    } else {
      const rowB = weights + phaseAt(position + stride, phaseCount) * rowBytes;
      const rowC = weights + phaseAt(position + 2 * stride, phaseCount) * rowBytes;
      const rowD = weights + phaseAt(position + 3 * stride, phaseCount) * rowBytes;
      for (let offset: usize = 0; offset < rowBytes; offset += 16) {
        a = multiplyAdd(a, v128.load(tapsA + offset), v128.load(rowA + offset));
        b = multiplyAdd(b, v128.load(tapsB + offset), v128.load(rowB + offset));
        c = multiplyAdd(c, v128.load(tapsC + offset), v128.load(rowC + offset));
        d = multiplyAdd(d, v128.load(tapsD + offset), v128.load(rowD + offset));
      }
    }
    v128.store(output + <usize>sample * 4, inline.always(sumEach(a, b, c, d)));
  }
}

/** The variance of each of `count` windows of `width` samples, which start at `first + n * step`. */
export function measurePower(
  input: usize,
  output: usize,
  count: i32,
  first: f64,
  step: f64,
  width: i32,
): void {
  const bytes = <usize>(width >> 3) * 32;
  const sampleCount = <f32>(bytes / 4);
  for (let window = 0; window < count; window++) {
    const start = input + <usize>(<i32>(first + <f64>window * step + 0.5)) * 4;
    // Measuring from the first sample keeps a DC offset from drowning the variance in rounding error.
    const origin = v128.load32_splat(start);
    let sums = f32x4.splat(0);
    let squares = sums;
    for (let at = start; at < start + bytes; at += 32) {
      const even = f32x4.sub(v128.load(at), origin);
      const odd = f32x4.sub(v128.load(at, 16), origin);
      sums = f32x4.add(sums, f32x4.add(even, odd));
      squares = f32x4.add(squares, multiplyAdd(f32x4.mul(even, even), odd, odd));
    }
    const mean = sumLanes(sums) / sampleCount;
    store<f32>(output + <usize>window * 4, max<f32>(0, sumLanes(squares) / sampleCount - mean * mean));
  }
}
