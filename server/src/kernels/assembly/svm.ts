// The loops of a support-vector machine. All widths are in bytes, and are whole SIMD vectors.
import { floatAt, setFloat } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

function dot(left: usize, right: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    total = multiplyAdd(total, v128.load(left + at), v128.load(right + at));
  }
  return sumLanes(total);
}

function squaredDistance(left: usize, right: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const difference = f32x4.sub(v128.load(left + at), v128.load(right + at));
    total = multiplyAdd(total, difference, difference);
  }
  return sumLanes(total);
}

/**
 * Writes a row's coordinates in the kernel's feature space, one for each landmark: a step of a Cholesky factorisation.
 * Gives the squared length that they leave unexplained, from 0 to 1.
 * @param factors Each landmark's own coordinates.
 * @param output Zeroed.
 */
export function project(
  row: usize,
  rowBytes: usize,
  landmarks: usize,
  factors: usize,
  factorBytes: usize,
  landmarkCount: i32,
  gamma: f32,
  output: usize,
): f32 {
  for (let index = 0; index < landmarkCount; index++) {
    const distance = squaredDistance(row, landmarks + <usize>index * rowBytes, rowBytes);
    setFloat(output, index, Mathf.exp(-gamma * distance));
  }
  for (let index = 0; index < landmarkCount; index++) {
    const factor = factors + <usize>index * factorBytes;
    const whole = index & ~3;
    let rest = floatAt(output, index) - dot(factor, output, <usize>whole * 4);
    for (let at = whole; at < index; at++) rest -= floatAt(factor, at) * floatAt(output, at);
    setFloat(output, index, rest / floatAt(factor, index));
  }
  return 1 - dot(output, output, factorBytes);
}

export function margin(weights: usize, row: usize, rowBytes: usize): f32 {
  return dot(weights, row, rowBytes);
}

/**
 * One pass of dual coordinate descent on the hinge loss (Hsieh et al. 2008, algorithm 1).
 * Gives the largest violation of the conditions of optimality that it met.
 * @param bounds Each row's cost, negative for the negative class.
 */
export function trainEpoch(
  weights: usize,
  rows: usize,
  rowBytes: usize,
  bounds: usize,
  alphas: usize,
  order: usize,
  rowCount: usize,
): f32 {
  let worst: f32 = 0;
  for (let step: usize = 0; step < rowCount; step++) {
    const index = load<i32>(order + step * 4);
    const row = rows + <usize>index * rowBytes;
    const bound = floatAt(bounds, index);
    const sign: f32 = bound > 0 ? 1 : -1;
    const alpha = floatAt(alphas, index);
    const gradient = sign * dot(weights, row, rowBytes) - 1;
    if (gradient >= 0 ? alpha <= 0 : alpha >= abs(bound)) continue;
    worst = max(worst, abs(gradient));
    const moved = min(abs(bound), max<f32>(0, alpha - gradient / dot(row, row, rowBytes)));
    setFloat(alphas, index, moved);
    const scale = f32x4.splat(sign * (moved - alpha));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      v128.store(weights + at, multiplyAdd(v128.load(weights + at), scale, v128.load(row + at)));
    }
  }
  return worst;
}
