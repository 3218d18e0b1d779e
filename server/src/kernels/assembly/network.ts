// A classifier with one hidden layer of rectified units. A unit is one run of floats: its weights from the inputs, then
// its weights to the classes, both padded to whole vectors. Biases are the weights of an input that is always 1.
import { floatAt, setFloat, setVector } from './shared/floats';
import { multiplyAdd, sumEach, sumLanes } from './shared/lanes';

let randomState: u32 = 1;

/** Xorshift32, uniform in [0, 1). */
function random(): f32 {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 17;
  randomState ^= randomState << 5;
  return <f32>(randomState >> 8) / <f32>(1 << 24);
}

function dot(left: usize, right: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16)
    total = multiplyAdd(total, v128.load(left + at), v128.load(right + at));
  return sumLanes(total);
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
/** The addresses of the units that the last input made active, and their activations. */
let active: usize = 0;
let activations: usize = 0;
let activeCount = 0;

/** Widths count floats, and are multiples of 8. `scratch` has two floats for each unit, and eight more. */
export function setShape(
  weights: usize,
  hiddenUnits: usize,
  inputWidth: usize,
  classWidth: usize,
  classes: usize,
  scratch: usize,
): void {
  randomState = 1;
  units = weights;
  unitCount = hiddenUnits;
  inputBytes = inputWidth * 4;
  classBytes = classWidth * 4;
  classCount = classes;
  active = scratch;
  activations = scratch + (hiddenUnits + 4) * 4;
}

function activeUnit(index: i32): usize {
  return load<usize>(active + index * 4);
}

/** Lists are kept without branches, which chance would make the processor mispredict half the time. */
function activate(input: usize, keptShare: f32): void {
  let kept = 0;
  for (let index: usize = 0; index < unitCount; index++) {
    store<usize>(active + kept * 4, units + index * (inputBytes + classBytes));
    kept += <i32>(random() < keptShare);
  }
  setVector(active, kept, i32x4.splat(<i32>units));
  for (let index = 0; index < kept; index += 4) {
    const first = activeUnit(index);
    const second = activeUnit(index + 1);
    const third = activeUnit(index + 2);
    const fourth = activeUnit(index + 3);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < inputBytes; at += 16) {
      const values = v128.load(input + at);
      a = multiplyAdd(a, values, v128.load(first + at));
      b = multiplyAdd(b, values, v128.load(second + at));
      c = multiplyAdd(c, values, v128.load(third + at));
      d = multiplyAdd(d, values, v128.load(fourth + at));
    }
    setVector(activations, index, f32x4.div(inline.always(sumEach(a, b, c, d)), f32x4.splat(keptShare)));
  }
  let count = 0;
  for (let index = 0; index < kept; index++) {
    const activation = floatAt(activations, index);
    store<usize>(active + count * 4, activeUnit(index));
    setFloat(activations, count, activation);
    count += <i32>(activation > 0);
  }
  activeCount = count;
}

/** Writes the classes' log probabilities. Each unit takes part with probability `keptShare`, scaled to make up for it. */
export function forward(input: usize, keptShare: f32, output: usize): void {
  memory.fill(output, 0, classBytes);
  activate(input, keptShare);
  for (let index = 0; index < activeCount; index++)
    inline.always(addScaled(output, activeUnit(index) + inputBytes, floatAt(activations, index), classBytes));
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
    for (let index = 0; index < activeCount; index++) {
      const unit = activeUnit(index);
      const blame = inline.always(dot(unit + inputBytes, errors, classBytes)) / keptShare;
      inline.always(addScaled(unit, input, -rate * blame, inputBytes));
      inline.always(addScaled(unit + inputBytes, errors, -rate * floatAt(activations, index), classBytes));
    }
  }
}
