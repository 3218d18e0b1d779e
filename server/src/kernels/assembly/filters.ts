import { multiplyAdd, sumLanes } from './shared/lanes';

/**
 * Output sample n is a weighted sum of `tapCount` inputs from position `first + n * step` on.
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
  for (let sample = 0; sample < outputCount; sample++) {
    const position = first + <f64>sample * step;
    const whole = floor(position);
    const row = weights + <usize>(<i32>((position - whole) * phaseCount + 0.5)) * rowBytes;
    const taps = input + <usize>(<i32>whole) * 4;
    let total = f32x4.splat(0);
    for (let offset: usize = 0; offset < rowBytes; offset += 16) {
      total = multiplyAdd(total, v128.load(taps + offset), v128.load(row + offset));
    }
    store<f32>(output + <usize>sample * 4, sumLanes(total));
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
  const vectorCount = width >> 2;
  const sampleCount = <f32>(vectorCount * 4);
  for (let window = 0; window < count; window++) {
    const start = input + <usize>(<i32>(first + <f64>window * step + 0.5)) * 4;
    // Measuring from the first sample keeps a DC offset from drowning the variance in rounding error.
    const origin = v128.load32_splat(start);
    let sums = f32x4.splat(0);
    let squares = f32x4.splat(0);
    for (let vector = 0; vector < vectorCount; vector++) {
      const samples = f32x4.sub(v128.load(start + <usize>vector * 16), origin);
      sums = f32x4.add(sums, samples);
      squares = multiplyAdd(squares, samples, samples);
    }
    const mean = sumLanes(sums) / sampleCount;
    store<f32>(output + <usize>window * 4, max<f32>(0, sumLanes(squares) / sampleCount - mean * mean));
  }
}
