// The inner loops of Kaldi's pitch tracker (Ghahremani et al. 2014), on a signal sampled at 4 kHz.
import { floatAt, setFloat, setVector, vectorAt } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

const FRAME_STEP = 40;
/** Taps that interpolate one state's correlation: Kaldi's ten, padded to whole vectors. */
const TAPS = 12;
const MOST_STATES = 1024;
const LONGEST_SPAN = 512;

const centred = memory.data(LONGEST_SPAN * 4, 16);
const energyBefore = memory.data(LONGEST_SPAN * 4 + 16, 16);
const products = memory.data(LONGEST_SPAN * 4, 16);
const costs = memory.data(MOST_STATES * 4, 16);
const hullStates = memory.data(MOST_STATES * 4, 16);
const hullCosts = memory.data(MOST_STATES * 4, 16);

let firstLag = 0;
let lagCount = 0;
let stateCount = 0;
let firstTaps: usize = 0;
let weights: usize = 0;

/**
 * Sets the whole lags to correlate (a multiple of 16) and the states between them. For each state, `tapIndices` says
 * where in a frame's row its interpolation starts, and `tapWeights` has TAPS floats.
 */
export function setGrid(first: i32, lags: i32, states: i32, tapIndices: usize, tapWeights: usize): void {
  firstLag = first;
  lagCount = lags;
  stateCount = states;
  firstTaps = tapIndices;
  weights = tapWeights;
}

/** Shifts and scales a signal, so that the ballast means the same at any level. */
export function standardise(signal: usize, count: i32): void {
  let total: f64 = 0;
  let squares: f64 = 0;
  for (let i = 0; i < count; i++) {
    const sample = <f64>floatAt(signal, i);
    total += sample;
    squares += sample * sample;
  }
  const mean = total / count;
  const scale = 1 / sqrt(max(squares / count - mean * mean, 1e-20));
  for (let i = 0; i < count; i++) setFloat(signal, i, <f32>((floatAt(signal, i) - mean) * scale));
}

/**
 * Writes a row of normalised cross-correlations for each frame.
 * @param plain Receives it as it is, for the voicing decision.
 * @param damped Receives it with `ballast` under the root, which makes quiet frames count less in the search.
 */
export function correlate(
  signal: usize,
  frameCount: i32,
  width: i32,
  ballast: f32,
  plain: usize,
  damped: usize,
): void {
  for (let frame = 0; frame < frameCount; frame++) {
    centreFrame(signal + <usize>frame * FRAME_STEP * 4, width, width + firstLag + lagCount);
    for (let lag = 0; lag < lagCount; lag += 16)
      multiplyAtSixteenLags(width, firstLag + lag, products + lag * 4);
    const ownEnergy = f32x4.splat(floatAt(energyBefore, width));
    for (let lag = 0; lag < lagCount; lag += 4) {
      const start = firstLag + lag;
      const laggedEnergy = f32x4.sub(vectorAt(energyBefore, start + width), vectorAt(energyBefore, start));
      // The small constant turns the 0/0 of digital silence into 0.
      const norm = multiplyAdd(f32x4.splat(1e-18), ownEnergy, laggedEnergy);
      const product = vectorAt(products, lag);
      const dampedNorm = f32x4.add(norm, f32x4.splat(ballast));
      setVector(plain, frame * lagCount + lag, withinOne(f32x4.div(product, f32x4.sqrt(norm))));
      setVector(damped, frame * lagCount + lag, withinOne(f32x4.div(product, f32x4.sqrt(dampedNorm))));
    }
  }
}

function withinOne(values: v128): v128 {
  return f32x4.pmax(f32x4.splat(-1), f32x4.pmin(f32x4.splat(1), values));
}

/** Fills `centred` with the samples less the mean of the first `width`, and `energyBefore` with their running energy. */
function centreFrame(samples: usize, width: i32, span: i32): void {
  let sums = f32x4.splat(0);
  for (let i = 0; i < width; i += 4) sums = f32x4.add(sums, vectorAt(samples, i));
  const mean = f32x4.splat(sumLanes(sums) / <f32>width);
  const zeros = f32x4.splat(0);
  let carried = zeros;
  for (let i = 0; i < span; i += 4) {
    const values = f32x4.sub(vectorAt(samples, i), mean);
    setVector(centred, i, values);
    let running = f32x4.mul(values, values);
    running = f32x4.add(running, f32x4.shuffle(zeros, running, 0, 4, 5, 6));
    running = f32x4.add(f32x4.add(running, f32x4.shuffle(zeros, running, 0, 1, 4, 5)), carried);
    setVector(energyBefore, i + 1, running);
    carried = f32x4.shuffle(running, running, 3, 3, 3, 3);
  }
}

function multiplyAtSixteenLags(width: i32, lag: i32, output: usize): void {
  let first = f32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  const end = centred + <usize>width * 4;
  for (let address = centred; address < end; address += 4) {
    const sample = v128.load32_splat(address);
    const lagged = address + <usize>lag * 4;
    first = multiplyAdd(first, sample, v128.load(lagged));
    second = multiplyAdd(second, sample, v128.load(lagged, 16));
    third = multiplyAdd(third, sample, v128.load(lagged, 32));
    fourth = multiplyAdd(fourth, sample, v128.load(lagged, 48));
  }
  v128.store(output, first);
  v128.store(output, second, 16);
  v128.store(output, third, 32);
  v128.store(output, fourth, 48);
}

/** One frame's correlation at a state's lag. */
export function interpolate(row: usize, state: i32): f32 {
  const taps = row + <usize>load<i32>(firstTaps + <usize>state * 4) * 4;
  const own = weights + <usize>state * TAPS * 4;
  let total = f32x4.mul(v128.load(taps), v128.load(own));
  total = multiplyAdd(total, v128.load(taps, 16), v128.load(own, 16));
  return sumLanes(multiplyAdd(total, v128.load(taps, 32), v128.load(own, 32)));
}

/** Takes each state's correlation times its gain off its cost, and returns the cheapest state. */
function applyFrame(row: usize, gains: usize): i32 {
  let lowest: f32 = Infinity;
  let best = 0;
  for (let state = 0; state < stateCount; state++) {
    const cost = floatAt(costs, state) - inline.always(interpolate(row, state)) * floatAt(gains, state);
    setFloat(costs, state, cost);
    best = select(state, best, cost < lowest);
    lowest = select(cost, lowest, cost < lowest);
  }
  return best;
}

/**
 * Viterbi search, in which a step over d states costs d * d.
 * @param origins Room for 16 bits a frame and state.
 * @param path Receives a 32-bit state a frame.
 */
export function search(damped: usize, frameCount: i32, gains: usize, origins: usize, path: usize): void {
  memory.fill(costs, 0, stateCount * 4);
  let best = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    takeCheapestSteps(floatAt(costs, best), origins + <usize>frame * stateCount * 2);
    best = applyFrame(damped + <usize>frame * lagCount * 4, gains);
  }
  for (let frame = frameCount - 1; frame >= 0; frame--) {
    store<i32>(path + <usize>frame * 4, best);
    best = load<u16>(origins + <usize>(frame * stateCount + best) * 2);
  }
}

/**
 * Replaces each state's cost by the cheapest way to reach it, less `floor`. Each origin offers a parabola over the
 * states, and their lower envelope is the lower convex hull of `cost + state * state`, found in linear time.
 */
function takeCheapestSteps(floor: f32, origins: usize): void {
  let size = 0;
  for (let state = 0; state < stateCount; state++) {
    const position = <f32>state;
    const height = floatAt(costs, state) - floor + position * position;
    while (size >= 2) {
      const lastPosition = floatAt(hullStates, size - 1);
      const lastHeight = floatAt(hullCosts, size - 1);
      const riseToLast = (lastHeight - floatAt(hullCosts, size - 2)) * (position - lastPosition);
      if (riseToLast < (height - lastHeight) * (lastPosition - floatAt(hullStates, size - 2))) break;
      size--;
    }
    setFloat(hullStates, size, position);
    setFloat(hullCosts, size++, height);
  }
  let corner = 0;
  for (let state = 0; state < stateCount; state++) {
    const position = <f32>state;
    let offer = floatAt(hullCosts, corner) - 2 * position * floatAt(hullStates, corner);
    while (corner + 1 < size) {
      const nextOffer = floatAt(hullCosts, corner + 1) - 2 * position * floatAt(hullStates, corner + 1);
      if (nextOffer > offer) break;
      offer = nextOffer;
      corner++;
    }
    setFloat(costs, state, offer + position * position);
    store<u16>(origins + <usize>state * 2, <i32>floatAt(hullStates, corner));
  }
}
