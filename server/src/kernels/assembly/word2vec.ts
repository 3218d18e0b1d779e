// Skip-gram and CBOW with negative sampling (Mikolov et al. 2013), on rows that are padded to whole vectors.
import { multiplyAdd } from './shared/lanes';

/** More pairs than this would make one step along their shared negatives too long. */
const MOST_SHARING_PAIRS = 6;
/** Fetching new negatives from memory takes longer than the sums, so a draw serves this many steps. */
const STEPS_PER_DRAW = 4;

let inputs: usize;
let outputs: usize;
let rowBytes: usize;
let typeCount: u32;
/** For each type, two 32-bit words of an alias table: the chance to stay, and the type to take otherwise. */
let noise: usize;
/** For each type, the chance out of 2^32 that subsampling keeps it. */
let keepChances: usize;
/** A row of zeros, which stands in for a missing target. */
let blankRow: usize;
let hiddenRow: usize;
let meanRow: usize;
/** The addresses of the output rows of one step, the negatives first; and a gradient for each. */
let targets: usize;
let steps: usize;
let window: i32;
let negatives: i32;
let isCbow: bool;
let randomState: u64;
let stepCount: u32;

/** @param spareRows Three zeroed rows. */
export function setModel(
  inputRows: usize,
  outputRows: usize,
  spareRows: usize,
  bytes: usize,
  count: u32,
): void {
  inputs = inputRows;
  outputs = outputRows;
  rowBytes = bytes;
  typeCount = count;
  blankRow = spareRows;
  hiddenRow = spareRows + bytes;
  meanRow = spareRows + 2 * bytes;
}

export function setSampling(noiseTable: usize, keepTable: usize, seed: u32): void {
  noise = noiseTable;
  keepChances = keepTable;
  randomState = seed;
}

/** @param targetSpace Room for `negativeCount` + 12 words, as has `stepSpace`. */
export function setObjective(
  cbow: bool,
  radius: i32,
  negativeCount: i32,
  targetSpace: usize,
  stepSpace: usize,
): void {
  targets = targetSpace;
  steps = stepSpace;
  isCbow = cbow;
  window = radius;
  negatives = negativeCount;
}

/** Trains on tokens whose sentences each end with -1, and overwrites them. The rate falls linearly. */
export function train(tokens: usize, count: i32, firstRate: f32, lastRate: f32): void {
  let length = 0;
  for (let index = 0; index < count; index++) {
    const token = tokenAt(tokens, index);
    if (token < 0) {
      trainSentence(tokens, length, firstRate + ((lastRate - firstRate) * <f32>index) / <f32>count);
      length = 0;
    } else {
      store<i32>(tokens + (length << 2), token);
      length += i32(<u32>(nextRandom() >> 32) <= load<u32>(keepChances + (token << 2)));
    }
  }
}

function trainSentence(tokens: usize, length: i32, rate: f32): void {
  if (length < 2) return;
  for (let centre = 0; centre < length; centre++) {
    const radius = 1 + <i32>(((nextRandom() >> 32) * <u64>window) >> 32);
    const from = max(0, centre - radius);
    const to = min(length, centre + radius + 1);
    if (isCbow) predictCentre(tokens, from, centre, to, rate);
    else predictContext(tokens, from, centre, to, rate);
  }
}

/** Skip-gram. */
function predictContext(tokens: usize, from: i32, centre: i32, to: i32, rate: f32): void {
  const input = inputs + tokenAt(tokens, centre) * rowBytes;
  let count = 0;
  for (let index = from; index < to; index++) {
    store<usize>(targets + ((negatives + count) << 2), outputs + tokenAt(tokens, index) * rowBytes);
    count += i32(index !== centre);
    if (count < MOST_SHARING_PAIRS) continue;
    predict(input, count, rate);
    count = 0;
  }
  if (count > 0) predict(input, count, rate);
}

/** CBOW: the neighbours' mean predicts the centre, and every neighbour then moves as the mean did. */
function predictCentre(tokens: usize, from: i32, centre: i32, to: i32, rate: f32): void {
  memory.fill(meanRow, 0, rowBytes);
  for (let index = from; index < to; index++) {
    if (index !== centre)
      addRow(meanRow, inputs + tokenAt(tokens, index) * rowBytes, 1 / <f32>(to - from - 1));
  }
  memory.copy(hiddenRow, meanRow, rowBytes);
  store<usize>(targets + (negatives << 2), outputs + tokenAt(tokens, centre) * rowBytes);
  predict(hiddenRow, 1, rate);
  addRow(hiddenRow, meanRow, -1);
  for (let index = from; index < to; index++) {
    if (index !== centre) addRow(inputs + tokenAt(tokens, index) * rowBytes, hiddenRow, 1);
  }
}

/**
 * One gradient step that draws an input to its true targets, and pushes it from the negatives. The input's pairs
 * share one draw of negatives, so each is scored once and counts for all: the same expected step for half the work.
 */
function predict(input: usize, pairs: i32, rate: f32): void {
  const count = pairs + negatives;
  if (stepCount++ % STEPS_PER_DRAW === 0) {
    for (let index = 0; index < negatives; index++) store<usize>(targets + (index << 2), drawNegative());
  }
  v128.store(targets + (count << 2), i32x4.splat(<i32>blankRow));

  for (let index = 0; index < count; index += 4) {
    const numbers = i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3));
    const isTrue = i32x4.ge_s(numbers, i32x4.splat(negatives));
    const chances = inline.always(sigmoids(inline.always(fourScores(input, targets + (index << 2)))));
    const towards = f32x4.mul(f32x4.sub(f32x4.splat(1), chances), f32x4.splat(rate));
    const away = f32x4.mul(chances, f32x4.splat(-rate * <f32>pairs));
    const isUsed = i32x4.lt_s(numbers, i32x4.splat(count));
    v128.store(steps + (index << 2), v128.and(v128.bitselect(towards, away, isTrue), isUsed));
  }
  let index = 0;
  for (; count - index > 2; index += 4) inline.always(moveFour(input, index << 2));
  if (index < count) inline.always(moveTwo(input, index << 2));
}

/** The dot products of an input with four rows, which are spelled out so that their sums stay in registers. */
function fourScores(input: usize, rows: usize): v128 {
  const a = load<usize>(rows, 0),
    b = load<usize>(rows, 4),
    c = load<usize>(rows, 8),
    d = load<usize>(rows, 12);
  let sumA = f32x4.splat(0),
    sumB = sumA,
    sumC = sumA,
    sumD = sumA;
  for (let at: usize = 0, bytes = rowBytes; at < bytes; at += 16) {
    const values = v128.load(input + at);
    sumA = multiplyAdd(sumA, values, v128.load(a + at));
    sumB = multiplyAdd(sumB, values, v128.load(b + at));
    sumC = multiplyAdd(sumC, values, v128.load(c + at));
    sumD = multiplyAdd(sumD, values, v128.load(d + at));
  }
  return addPairs(addPairs(sumA, sumB), addPairs(sumC, sumD));
}

/** Applies the gradients of four targets, from a byte offset in `targets` and `steps`. */
function moveFour(input: usize, offset: usize): void {
  const rows = targets + offset,
    own = steps + offset;
  const a = load<usize>(rows, 0),
    b = load<usize>(rows, 4),
    c = load<usize>(rows, 8),
    d = load<usize>(rows, 12);
  const stepA = v128.load32_splat(own, 0),
    stepB = v128.load32_splat(own, 4),
    stepC = v128.load32_splat(own, 8),
    stepD = v128.load32_splat(own, 12);
  for (let at: usize = 0, bytes = rowBytes; at < bytes; at += 16) {
    const values = v128.load(input + at);
    const first = f32x4.add(exchange(a + at, stepA, values), exchange(b + at, stepB, values));
    const second = f32x4.add(exchange(c + at, stepC, values), exchange(d + at, stepD, values));
    v128.store(input + at, f32x4.add(values, f32x4.add(first, second)));
  }
}

function moveTwo(input: usize, offset: usize): void {
  const a = load<usize>(targets + offset, 0),
    b = load<usize>(targets + offset, 4);
  const stepA = v128.load32_splat(steps + offset, 0),
    stepB = v128.load32_splat(steps + offset, 4);
  for (let at: usize = 0, bytes = rowBytes; at < bytes; at += 16) {
    const values = v128.load(input + at);
    const move = f32x4.add(exchange(a + at, stepA, values), exchange(b + at, stepB, values));
    v128.store(input + at, f32x4.add(values, move));
  }
}

/** Moves four values of an output row along the input, and gives the input's move in return. */
function exchange(output: usize, gradient: v128, input: v128): v128 {
  const values = v128.load(output);
  v128.store(output, multiplyAdd(values, gradient, input));
  return f32x4.mul(gradient, values);
}

function sigmoids(scores: v128): v128 {
  // sigmoid(x) = (1 + tanh(x / 2)) / 2. This Padé approximant of tanh is within 0.0005 up to the clamp.
  const half = f32x4.pmin(f32x4.splat(3), f32x4.pmax(f32x4.splat(-3), f32x4.mul(scores, f32x4.splat(0.5))));
  const square = f32x4.mul(half, half);
  const above = multiplyAdd(f32x4.splat(945), square, f32x4.add(f32x4.splat(105), square));
  const below = multiplyAdd(
    f32x4.splat(1890),
    square,
    multiplyAdd(f32x4.splat(840), square, f32x4.splat(30)),
  );
  return f32x4.add(f32x4.splat(0.5), f32x4.div(f32x4.mul(half, above), below));
}

/** The sums of neighbouring lanes: two from `left`, then two from `right`. */
function addPairs(left: v128, right: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(left, right, 0, 2, 4, 6), v128.shuffle<f32>(left, right, 1, 3, 5, 7));
}

/** An output row from the noise distribution. */
function drawNegative(): usize {
  // The high half picks a slot, and the low half is a uniform fraction for the choice within it.
  const scaled = (nextRandom() >> 32) * <u64>typeCount;
  const slot = <u32>(scaled >> 32);
  const entry = noise + (slot << 3);
  return outputs + select<u32>(slot, load<u32>(entry, 4), <u32>scaled <= load<u32>(entry)) * rowBytes;
}

function addRow(to: usize, from: usize, weight: f32): void {
  const weights = f32x4.splat(weight);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    v128.store(to + at, multiplyAdd(v128.load(to + at), weights, v128.load(from + at)));
  }
}

function tokenAt(tokens: usize, index: i32): i32 {
  return load<i32>(tokens + (index << 2));
}

/** Knuth's 64-bit linear congruential generator, whose high half is the random part. */
function nextRandom(): u64 {
  randomState = randomState * (((<u64>0x5851f42d) << 32) | 0x4c957f2d) + 1;
  return randomState;
}
