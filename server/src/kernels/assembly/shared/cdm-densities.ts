import {
  ABSENT_CONSTANTS_AT,
  FRAME_WIDTH,
  LOG_LEAVE_AT,
  LOG_STAY_AT,
  OCCUPANCY_AT,
  PITCH_AT,
  PITCH_WIDTH,
  PRECISIONS_AT,
  PRESENT_CONSTANTS_AT,
  PRESENT_COUNTS_AT,
  SPECTRUM_CONSTANT_AT,
  SQUARES_AT,
} from './cdm-layout';
import { multiplyAdd, sumLanes } from './lanes';

const FRAME_BYTES: usize = FRAME_WIDTH * 4;
const PITCH_OFFSET: usize = PITCH_AT * 4;
const PITCH_BYTES: usize = PITCH_WIDTH * 4;

/** A state's log density. Without a spectrum, that stream is marginalised out. */
export function logDensity(state: usize, frame: usize, hasSpectrum: bool): f32 {
  let total = f32x4.splat(0);
  if (hasSpectrum) {
    for (let at: usize = 0; at < PITCH_OFFSET; at += 32) {
      total = f32x4.sub(
        total,
        f32x4.add(penalty(state + at, frame + at), penalty(state + at + 16, frame + at + 16)),
      );
    }
  }
  for (let at: usize = 0; at < PITCH_BYTES; at += 16) {
    const values = v128.load(frame + at, PITCH_OFFSET);
    const present = f32x4.sub(
      v128.load(state + at, PRESENT_CONSTANTS_AT * 4),
      penalty(state + PITCH_OFFSET + at, frame + PITCH_OFFSET + at),
    );
    const absent = v128.load(state + at, ABSENT_CONSTANTS_AT * 4);
    total = f32x4.add(total, v128.bitselect(present, absent, f32x4.eq(values, values)));
  }
  return sumLanes(total) + (hasSpectrum ? load<f32>(state, SPECTRUM_CONSTANT_AT * 4) : 0);
}

function penalty(means: usize, values: usize): v128 {
  const difference = f32x4.sub(v128.load(values), v128.load(means));
  return f32x4.mul(f32x4.mul(difference, difference), v128.load(means, PRECISIONS_AT * 4));
}

/** Adds one frame to a row of statistics. */
export function accumulate(row: usize, frame: usize, weight: f32): void {
  const weights = f32x4.splat(weight);
  for (let at: usize = 0; at < PITCH_OFFSET; at += 16) addMoments(row + at, v128.load(frame + at), weights);
  for (let at: usize = 0; at < PITCH_BYTES; at += 16) {
    const values = v128.load(frame + at, PITCH_OFFSET);
    const isPresent = f32x4.eq(values, values);
    addMoments(row + PITCH_OFFSET + at, v128.and(values, isPresent), weights);
    const counts = row + PRESENT_COUNTS_AT * 4 + at;
    v128.store(counts, f32x4.add(v128.load(counts), v128.and(weights, isPresent)));
  }
  store<f32>(row, load<f32>(row, OCCUPANCY_AT * 4) + weight, OCCUPANCY_AT * 4);
}

function addMoments(sums: usize, values: v128, weights: v128): void {
  const weighted = f32x4.mul(values, weights);
  v128.store(sums, f32x4.add(v128.load(sums), weighted));
  v128.store(sums, multiplyAdd(v128.load(sums, SQUARES_AT * 4), weighted, values), SQUARES_AT * 4);
}

export function accumulateFrames(row: usize, frames: usize, from: i32, to: i32): void {
  for (let t = from; t < to; t++) accumulate(row, frames + t * FRAME_BYTES, 1);
}

/** Raises each frame's score to a state's log density of it, where that is higher. */
export function raiseScores(
  state: usize,
  frames: usize,
  from: i32,
  to: i32,
  hasSpectrum: bool,
  scores: usize,
): void {
  for (let t = from; t < to; t++, scores += 4) {
    const own = f32x4.splat(inline.always(logDensity(state, frames + t * FRAME_BYTES, hasSpectrum)));
    v128.store32_lane(scores, f32x4.pmax(v128.load32_zero(scores), own), 0);
  }
}

/** Writes a score strip: the state's log probabilities of staying and of leaving, then its log density of each frame. */
export function scoreFrames(
  state: usize,
  frames: usize,
  from: i32,
  to: i32,
  hasSpectrum: bool,
  strip: usize,
): void {
  store<f32>(strip, load<f32>(state, LOG_STAY_AT * 4));
  store<f32>(strip, load<f32>(state, LOG_LEAVE_AT * 4), 4);
  for (let t = from; t < to; t++) {
    store<f32>(strip + (t - from) * 4, logDensity(state, frames + t * FRAME_BYTES, hasSpectrum), 8);
  }
}

/**
 * For each triple of score strips, the log-likelihood of the best path through that three-state model. Four triples
 * are scored at once, so `tripleCount` is a multiple of 4.
 */
export function scoreTriples(triples: usize, tripleCount: i32, frameCount: i32, scores: usize): void {
  for (let i = 0; i < tripleCount; i += 4) {
    const onsets = triples + i * 12;
    const middles = onsets + 4;
    const offsets = onsets + 8;
    const stayOnset = gather(onsets, 0);
    const leaveOnset = gather(onsets, 4);
    const stayMiddle = gather(middles, 0);
    const leaveMiddle = gather(middles, 4);
    const stayOffset = gather(offsets, 0);
    let inOnset = gather(onsets, 8);
    let inMiddle = f32x4.splat(-Infinity);
    let inOffset = inMiddle;
    for (let at: usize = 12; at < 8 + <usize>frameCount * 4; at += 4) {
      inOffset = f32x4.pmax(f32x4.add(inOffset, stayOffset), f32x4.add(inMiddle, leaveMiddle));
      inOffset = f32x4.add(inOffset, gather(offsets, at));
      inMiddle = f32x4.pmax(f32x4.add(inMiddle, stayMiddle), f32x4.add(inOnset, leaveOnset));
      inMiddle = f32x4.add(inMiddle, gather(middles, at));
      inOnset = f32x4.add(f32x4.add(inOnset, stayOnset), gather(onsets, at));
    }
    v128.store(scores + i * 4, f32x4.add(inOffset, gather(offsets, 4)));
  }
}

/** The float at one place in the same strip of four triples. */
function gather(strips: usize, at: usize): v128 {
  let lanes = v128.load32_zero(load<u32>(strips) + at);
  lanes = v128.load32_lane(load<u32>(strips, 12) + at, lanes, 1);
  lanes = v128.load32_lane(load<u32>(strips, 24) + at, lanes, 2);
  return v128.load32_lane(load<u32>(strips, 36) + at, lanes, 3);
}
