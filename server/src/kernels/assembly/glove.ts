// One AdaGrad pass of GloVe (Pennington et al. 2014), on rows that are padded to whole vectors.
import { multiplyAdd, sumLanes } from './shared/lanes';

const RATE: f32 = 0.05;

let vectors: usize;
let biases: usize;
/** Each parameter's sum of squared gradients lies this far after it. */
let squaresOffset: usize;
let rowBytes: usize;
let typeCount: u32;

/** `parameters` holds every word row, every context row, their biases in that order, then the squares. */
export function setModel(parameters: usize, parameterBytes: usize, bytes: usize, count: u32): void {
  vectors = parameters;
  biases = parameters + 2 * count * bytes;
  squaresOffset = parameterBytes;
  rowBytes = bytes;
  typeCount = count;
}

/** Fits both orders of each pair. A pair is two type ids and a count, 12 bytes in all. */
export function train(pairs: usize, pairCount: u32, fullWeightCount: f32): void {
  for (let pair = pairs; pair < pairs + 12 * pairCount; pair += 12) {
    const one = load<u32>(pair);
    const other = load<u32>(pair, 4);
    const count = load<f32>(pair, 8);
    const root = sqrt<f32>(min<f32>(1, count / fullWeightCount));
    const weight = root * sqrt<f32>(root);
    const logCount = Mathf.log(count);
    fit(one, typeCount + other, logCount, weight);
    if (one !== other) fit(other, typeCount + one, logCount, weight);
  }
}

function fit(word: u32, context: u32, logCount: f32, weight: f32): void {
  const wordRow = vectors + word * rowBytes;
  const contextRow = vectors + context * rowBytes;
  const wordBias = biases + (word << 2);
  const contextBias = biases + (context << 2);
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    sums = multiplyAdd(sums, v128.load(wordRow + at), v128.load(contextRow + at));
  }
  const error = weight * (sumLanes(sums) + load<f32>(wordBias) + load<f32>(contextBias) - logCount);
  const errors = f32x4.splat(RATE * error);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const wordValues = v128.load(wordRow + at);
    descend(wordRow + at, f32x4.mul(errors, v128.load(contextRow + at)));
    descend(contextRow + at, f32x4.mul(errors, wordValues));
  }
  descendBias(wordBias, error);
  descendBias(contextBias, error);
}

function descend(address: usize, gradients: v128): void {
  const squares = v128.load(address + squaresOffset);
  v128.store(address, f32x4.sub(v128.load(address), f32x4.div(gradients, f32x4.sqrt(squares))));
  v128.store(address + squaresOffset, multiplyAdd(squares, gradients, gradients));
}

function descendBias(address: usize, gradient: f32): void {
  const squares = load<f32>(address + squaresOffset) + gradient * gradient;
  store<f32>(address, load<f32>(address) - gradient / sqrt<f32>(squares));
  store<f32>(address + squaresOffset, squares);
}
