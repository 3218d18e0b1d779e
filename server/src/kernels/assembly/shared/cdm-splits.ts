// Pooling of sufficient statistics, and the likelihood gains of the questions that could split a tree's node.
import {
  FRAME_WIDTH,
  OCCUPANCY_AT,
  PITCH_AT,
  PRESENT_COUNTS_AT,
  ROW_WIDTH,
  SQUARES_AT,
  STATES_PER_SEGMENT,
  VISITS_AT,
} from './cdm-layout';
import { logLanes, multiplyAdd, sumLanes } from './lanes';

const ROW_BYTES: usize = ROW_WIDTH * 4;
const SEGMENT_BYTES: usize = STATES_PER_SEGMENT * ROW_BYTES;
const POOL_BYTES: usize = ROW_WIDTH * 8;

const yesPool = memory.data(ROW_WIDTH * 8, 16);
const noPool = memory.data(ROW_WIDTH * 8, 16);

function addRow(pool: usize, row: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) {
    const target = pool + 2 * at;
    v128.store(target, f64x2.add(v128.load(target), f64x2.promote_low_f32x4(v128.load64_zero(row + at))));
    v128.store(
      target,
      f64x2.add(v128.load(target, 16), f64x2.promote_low_f32x4(v128.load64_zero(row + at, 8))),
      16,
    );
  }
}

/** Adds one state's rows of the listed segments to a pool. `rows` is that state's row of segment 0. */
export function sumRows(rows: usize, segments: usize, count: i32, pool: usize): void {
  for (let i = 0; i < count; i++) addRow(pool, rows + load<u32>(segments + i * 4) * SEGMENT_BYTES);
}

/** As `sumRows`, into one pool for each value of a factor. `values` has a byte a segment. */
export function fillBuckets(rows: usize, segments: usize, count: i32, values: usize, buckets: usize): void {
  for (let i = 0; i < count; i++) {
    const segment = load<u32>(segments + i * 4);
    addRow(buckets + <usize>load<u8>(values + segment) * POOL_BYTES, rows + segment * SEGMENT_BYTES);
  }
}

/**
 * Writes each question's gain, or 0 where a child would have fewer than `minVisits` segments.
 * @param questions Bytes: for each question, the number of its values and then those values.
 * @param scoring A frame of variance floors, then a frame of stream weights.
 */
export function scoreQuestions(
  buckets: usize,
  parent: usize,
  questions: usize,
  count: i32,
  scoring: usize,
  minVisits: f64,
  gains: usize,
): void {
  const parentScore = logLikelihood(parent, scoring);
  for (let i = 0; i < count; i++) {
    const values = questions + 1;
    questions = values + <usize>load<u8>(questions);
    let visits: f64 = 0;
    for (let at = values; at < questions; at++)
      visits += visitsOf(buckets + <usize>load<u8>(at) * POOL_BYTES);
    let gain: f64 = 0;
    if (min(visits, visitsOf(parent) - visits) >= minVisits) {
      splitPool(parent, buckets, values, questions);
      gain = logLikelihood(yesPool, scoring) + logLikelihood(noPool, scoring) - parentScore;
    }
    store<f64>(gains + i * 8, gain);
  }
}

function visitsOf(pool: usize): f64 {
  return load<f64>(pool, VISITS_AT * 8);
}

function splitPool(parent: usize, buckets: usize, firstValue: usize, endOfValues: usize): void {
  memory.fill(yesPool, 0, POOL_BYTES);
  for (let value = firstValue; value < endOfValues; value++) {
    const bucket = buckets + <usize>load<u8>(value) * POOL_BYTES;
    if (visitsOf(bucket) === 0) continue;
    for (let at: usize = 0; at < POOL_BYTES; at += 16) {
      v128.store(yesPool + at, f64x2.add(v128.load(yesPool + at), v128.load(bucket + at)));
    }
  }
  for (let at: usize = 0; at < POOL_BYTES; at += 16) {
    v128.store(noPool + at, f64x2.sub(v128.load(parent + at), v128.load(yesPool + at)));
  }
}

/** The log-likelihood of a pool's frames under the state that fits them best, by HTS's node score. */
function logLikelihood(pool: usize, scoring: usize): f64 {
  const occupancy = f32x4.splat(<f32>load<f64>(pool, OCCUPANCY_AT * 8));
  const tiny = f32x4.splat(1e-6);
  let total = f32x4.splat(0);
  for (let dimension = 0; dimension < FRAME_WIDTH; dimension += 4) {
    const weights = v128.load(scoring + dimension * 4, FRAME_WIDTH * 4);
    if (!v128.any_true(weights)) continue;
    const isPitch = dimension >= PITCH_AT;
    const count = isPitch
      ? f32x4.pmax(fourFloats(pool, PRESENT_COUNTS_AT + dimension - PITCH_AT), tiny)
      : occupancy;
    const mean = f32x4.div(fourFloats(pool, dimension), count);
    const meanSquare = f32x4.div(fourFloats(pool, SQUARES_AT + dimension), count);
    const variance = f32x4.pmax(
      f32x4.sub(meanSquare, f32x4.mul(mean, mean)),
      v128.load(scoring + dimension * 4),
    );
    const entropy = logLanes(f32x4.mul(variance, f32x4.splat(2 * Mathf.PI * Mathf.E)));
    let score = f32x4.mul(f32x4.mul(count, entropy), f32x4.splat(-0.5));
    if (isPitch) {
      const absent = f32x4.pmax(f32x4.sub(occupancy, count), tiny);
      score = multiplyAdd(score, count, logLanes(f32x4.div(count, occupancy)));
      score = multiplyAdd(score, absent, logLanes(f32x4.div(absent, occupancy)));
    }
    total = multiplyAdd(total, weights, score);
  }
  return sumLanes(total);
}

function fourFloats(pool: usize, element: i32): v128 {
  const low = f32x4.demote_f64x2_zero(v128.load(pool + element * 8));
  const high = f32x4.demote_f64x2_zero(v128.load(pool + element * 8, 16));
  return f32x4.shuffle(low, high, 0, 1, 4, 5);
}
