// Skip-gram and CBOW with negative sampling (Mikolov et al. 2013), on rows that are padded to whole vectors.
import { multiplyAdd } from './shared/lanes';

/** One pass over a row serves this many targets: with the usual five negatives, all of them. */
const TARGETS_PER_PASS = 6;
/** An entry of the batch is one input: eight floats for its gradients, then the address of its row. */
const ROW_FIELD: usize = 32;
const ENTRY_BYTES: usize = 48;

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
let batch: usize;
let window: i32;
let negatives: i32;
let isCbow: bool;
let randomState: u64;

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

/** @param batchSpace Room for 2 * radius + 1 entries. */
export function setObjective(cbow: bool, radius: i32, negativeCount: i32, batchSpace: usize): void {
  batch = batchSpace;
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
    const count = min(length - 1, centre + radius) - from;
    for (let index = 0; index < count; index++) {
      const neighbour = tokenAt(tokens, from + index + i32(from + index >= centre));
      store<usize>(batch + index * ENTRY_BYTES, inputs + neighbour * rowBytes, ROW_FIELD);
    }
    const target = outputs + tokenAt(tokens, centre) * rowBytes;
    if (isCbow) predictFromMean(batch + count * ENTRY_BYTES, target, rate);
    else predict(batch, batch + count * ENTRY_BYTES, target, rate);
  }
}

/** CBOW: the batch's mean stands in one more entry, and every neighbour then moves as the mean did. */
function predictFromMean(end: usize, target: usize, rate: f32): void {
  memory.fill(meanRow, 0, rowBytes);
  const share = <f32>ENTRY_BYTES / <f32>(end - batch);
  for (let entry = batch; entry < end; entry += ENTRY_BYTES) {
    addRow(meanRow, load<usize>(entry, ROW_FIELD), share);
  }
  memory.copy(hiddenRow, meanRow, rowBytes);
  store<usize>(end, hiddenRow, ROW_FIELD);
  predict(end, end + ENTRY_BYTES, target, rate);
  addRow(hiddenRow, meanRow, -1);
  for (let entry = batch; entry < end; entry += ENTRY_BYTES) {
    addRow(load<usize>(entry, ROW_FIELD), hiddenRow, 1);
  }
}

/**
 * One gradient step that draws each input of a batch to `target`, and pushes it from the negatives. The inputs
 * share one draw of negatives, which saves most of the trips to memory.
 */
function predict(from: usize, to: usize, target: usize, rate: f32): void {
  // The first pass has the true target in place of a negative.
  for (let left = negatives + 1; left > 0; left -= TARGETS_PER_PASS) {
    const isFirst = left > negatives;
    const a = isFirst ? target : inline.always(drawNegative(target));
    const b = left > 1 ? inline.always(drawNegative(target)) : blankRow;
    const c = left > 2 ? inline.always(drawNegative(target)) : blankRow;
    const d = left > 3 ? inline.always(drawNegative(target)) : blankRow;
    const e = left > 4 ? inline.always(drawNegative(target)) : blankRow;
    const f = left > 5 ? inline.always(drawNegative(target)) : blankRow;
    findGradients(from, to, a, b, c, d, e, f, isFirst ? 1 : 0, rate);
    applyGradients(from, to, a, b, c, d, e, f);
  }
}

/** The six output rows are spelled out so that their sums stay in registers. */
function findGradients(
  from: usize,
  to: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  e: usize,
  f: usize,
  labelOfA: f32,
  rate: f32,
): void {
  const bytes = rowBytes;
  const zero = f32x4.splat(0);
  for (let entry = from; entry < to; entry += ENTRY_BYTES) {
    const input = load<usize>(entry, ROW_FIELD);
    let sumA = zero,
      sumB = zero,
      sumC = zero,
      sumD = zero,
      sumE = zero,
      sumF = zero;
    for (let at: usize = 0; at < bytes; at += 16) {
      const values = v128.load(input + at);
      sumA = multiplyAdd(sumA, values, v128.load(a + at));
      sumB = multiplyAdd(sumB, values, v128.load(b + at));
      sumC = multiplyAdd(sumC, values, v128.load(c + at));
      sumD = multiplyAdd(sumD, values, v128.load(d + at));
      sumE = multiplyAdd(sumE, values, v128.load(e + at));
      sumF = multiplyAdd(sumF, values, v128.load(f + at));
    }
    const lastPair = addPairs(sumE, sumF);
    v128.store(
      entry,
      inline.always(
        gradients(
          addPairs(addPairs(sumA, sumB), addPairs(sumC, sumD)),
          f32x4(labelOfA, 0, 0, 0),
          i32x4(<i32>a, <i32>b, <i32>c, <i32>d),
          rate,
        ),
      ),
    );
    v128.store(
      entry,
      inline.always(gradients(addPairs(lastPair, lastPair), zero, i32x4(<i32>e, <i32>f, 0, 0), rate)),
      16,
    );
  }
}

function applyGradients(
  from: usize,
  to: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  e: usize,
  f: usize,
): void {
  const bytes = rowBytes;
  for (let entry = from; entry < to; entry += ENTRY_BYTES) {
    const input = load<usize>(entry, ROW_FIELD);
    const stepA = v128.load32_splat(entry, 0);
    const stepB = v128.load32_splat(entry, 4);
    const stepC = v128.load32_splat(entry, 8);
    const stepD = v128.load32_splat(entry, 12);
    const stepE = v128.load32_splat(entry, 16);
    const stepF = v128.load32_splat(entry, 20);
    for (let at: usize = 0; at < bytes; at += 16) {
      const values = v128.load(input + at);
      let moved = f32x4.add(values, exchange(a + at, stepA, values));
      moved = f32x4.add(moved, exchange(b + at, stepB, values));
      moved = f32x4.add(moved, exchange(c + at, stepC, values));
      moved = f32x4.add(moved, exchange(d + at, stepD, values));
      moved = f32x4.add(moved, exchange(e + at, stepE, values));
      v128.store(input + at, f32x4.add(moved, exchange(f + at, stepF, values)));
    }
  }
}

/** Moves four values of an output row along the input, and gives the input's move in return. */
function exchange(output: usize, gradient: v128, input: v128): v128 {
  const values = v128.load(output);
  v128.store(output, multiplyAdd(values, gradient, input));
  return f32x4.mul(gradient, values);
}

/** rate * (label - sigmoid(score)) in each lane; zero for the blank row. */
function gradients(scores: v128, labels: v128, rows: v128, rate: f32): v128 {
  // sigmoid(x) = (1 + tanh(x / 2)) / 2. This Padé approximant of tanh is within 0.0005 up to the clamp.
  const half = f32x4.pmin(f32x4.splat(3), f32x4.pmax(f32x4.splat(-3), f32x4.mul(scores, f32x4.splat(0.5))));
  const square = f32x4.mul(half, half);
  const above = multiplyAdd(f32x4.splat(945), square, f32x4.add(f32x4.splat(105), square));
  const below = multiplyAdd(
    f32x4.splat(1890),
    square,
    multiplyAdd(f32x4.splat(840), square, f32x4.splat(30)),
  );
  const errors = f32x4.sub(f32x4.sub(labels, f32x4.splat(0.5)), f32x4.div(f32x4.mul(half, above), below));
  return v128.and(f32x4.mul(errors, f32x4.splat(rate)), i32x4.ne(rows, i32x4.splat(<i32>blankRow)));
}

/** The sums of neighbouring lanes: two from `left`, then two from `right`. */
function addPairs(left: v128, right: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(left, right, 0, 2, 4, 6), v128.shuffle<f32>(left, right, 1, 3, 5, 7));
}

/** An output row from the noise distribution. A draw of the target itself is skipped, as in word2vec. */
function drawNegative(target: usize): usize {
  // The high half picks a slot, and the low half is a uniform fraction for the choice within it.
  const scaled = (nextRandom() >> 32) * <u64>typeCount;
  const slot = <u32>(scaled >> 32);
  const entry = noise + (slot << 3);
  const row = outputs + select<u32>(slot, load<u32>(entry, 4), <u32>scaled <= load<u32>(entry)) * rowBytes;
  return select<usize>(blankRow, row, row === target);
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
