// A classifier with one hidden layer of rectified units. A unit is one run of floats: its weights from the inputs, then
// its weights to the classes, both padded to whole vectors. Biases are the weights of an input that is always 1.
import { multiplyAdd, sumLanes } from './shared/lanes';

let randomState: u32 = 1;

/** Xorshift32, uniform in [0, 1). */
function random(): f32 {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 17;
  randomState ^= randomState << 5;
  return <f32>(randomState >> 8) / <f32>(1 << 24);
}

function dot(left: usize, right: usize, bytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 32) {
    even = multiplyAdd(even, v128.load(left + at), v128.load(right + at));
    odd = multiplyAdd(odd, v128.load(left + at, 16), v128.load(right + at, 16));
  }
  return sumLanes(f32x4.add(even, odd));
}

/** `target += scale * source`. */
function addScaled(target: usize, source: usize, scale: f32, bytes: usize): void {
  const scales = f32x4.splat(scale);
  for (let at: usize = 0; at < bytes; at += 32) {
    v128.store(target + at, multiplyAdd(v128.load(target + at), scales, v128.load(source + at)));
    v128.store(target + at, multiplyAdd(v128.load(target + at, 16), scales, v128.load(source + at, 16)), 16);
  }
}

let units: usize = 0;
let unitCount: usize = 0;
let inputBytes: usize = 0;
let classBytes: usize = 0;
let classCount: usize = 0;
let activations: usize = 0;

/** Widths count floats, and are multiples of 8. `scratch` has a float for each unit. */
export function setShape(
  weights: usize,
  hiddenUnits: usize,
  inputWidth: usize,
  classWidth: usize,
  classes: usize,
  scratch: usize,
): void {
  units = weights;
  unitCount = hiddenUnits;
  inputBytes = inputWidth * 4;
  classBytes = classWidth * 4;
  classCount = classes;
  activations = scratch;
}

/** Writes the classes' log probabilities. Each unit takes part with probability `keptShare`, scaled to make up for it. */
export function forward(input: usize, keptShare: f32, output: usize): void {
  memory.fill(output, 0, classBytes);
  for (let index: usize = 0; index < unitCount; index++) {
    const unit = units + index * (inputBytes + classBytes);
    const activation: f32 = random() < keptShare ? dot(unit, input, inputBytes) / keptShare : 0;
    store<f32>(activations + index * 4, activation);
    if (activation > 0) addScaled(output, unit + inputBytes, activation, classBytes);
  }
  const end = output + classCount * 4;
  let highest: f32 = -Infinity;
  for (let at = output; at < end; at += 4) highest = max(highest, load<f32>(at));
  let total: f32 = 0;
  for (let at = output; at < end; at += 4) total += Mathf.exp(load<f32>(at) - highest);
  const logTotal = highest + Mathf.log(total);
  for (let at = output; at < end; at += 4) store<f32>(at, load<f32>(at) - logTotal);
}

/**
 * One pass of stochastic gradient descent on the cross-entropy, over the rows in the given order.
 * @param scratch Room for one input and one output.
 * @param noise Each input but the first, which is the constant 1, is moved by up to this much.
 */
export function trainEpoch(
  rows: usize,
  labels: usize,
  order: usize,
  rowCount: usize,
  rate: f32,
  keptShare: f32,
  noise: f32,
  scratch: usize,
): void {
  const input = scratch;
  const errors = scratch + inputBytes;
  for (let step: usize = 0; step < rowCount; step++) {
    const row = load<usize>(order + step * 4);
    memory.copy(input, rows + row * inputBytes, inputBytes);
    // Another row is noise with the inputs' own spread and correlations.
    const other = <usize>(random() * <f32>rowCount) % rowCount;
    addScaled(input, rows + other * inputBytes, noise * (2 * random() - 1), inputBytes);
    store<f32>(input, 1);

    forward(input, keptShare, errors);
    const label = <usize>load<u8>(labels + row);
    for (let at: usize = 0; at < classCount; at++) {
      store<f32>(errors + at * 4, Mathf.exp(load<f32>(errors + at * 4)) - <f32>(at === label));
    }
    for (let index: usize = 0; index < unitCount; index++) {
      const activation = load<f32>(activations + index * 4);
      if (activation <= 0) continue;
      const unit = units + index * (inputBytes + classBytes);
      addScaled(unit, input, (-rate * dot(unit + inputBytes, errors, classBytes)) / keptShare, inputBytes);
      addScaled(unit + inputBytes, errors, -rate * activation, classBytes);
    }
  }
}
