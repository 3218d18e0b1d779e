// Describes the sound around each of a run of frame edges, and scores those descriptions with one vector of weights.
import { floatAt, setFloat, setVector, vectorAt } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

// These three are repeated in judges/alignment/window.ts.
const FRAME = 16;
const CONTEXT = 6;
const WIDTH = 7 * FRAME + 4;

/** The sum of three frames, from `frame` on. */
function threeFrames(frames: usize, frame: i32): v128 {
  const first = f32x4.add(vectorAt(frames, frame * FRAME), vectorAt(frames, (frame + 1) * FRAME));
  return f32x4.add(first, vectorAt(frames, (frame + 2) * FRAME));
}

function scaled(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

function distance(frames: usize, from: i32, to: i32): f32 {
  let squares = f32x4.splat(0);
  for (let lane = 0; lane < FRAME; lane += 4) {
    const change = f32x4.sub(vectorAt(frames, to * FRAME + lane), vectorAt(frames, from * FRAME + lane));
    squares = multiplyAdd(squares, change, change);
  }
  return sqrt(sumLanes(squares));
}

/**
 * Writes a row of WIDTH floats for each edge. The first edge lies before frame CONTEXT. Levels, slopes and curvatures
 * are nearly uncorrelated, and the factors give each a deviation near 1, so that plain gradient descent converges fast.
 */
export function describe(frames: usize, edgeCount: i32, rows: usize): void {
  for (let lane = 0; lane < FRAME; lane += 4) {
    const lanes = frames + <usize>lane * 4;
    let passed = f32x4.splat(0);
    for (let edge = 0; edge < edgeCount; edge++) {
      const at = edge + CONTEXT;
      const row = edge * WIDTH + lane;
      const last = vectorAt(lanes, (at - 1) * FRAME);
      const next = vectorAt(lanes, at * FRAME);
      const before = threeFrames(lanes, at - 3);
      const after = threeFrames(lanes, at);
      const farBefore = threeFrames(lanes, at - 6);
      const farAfter = threeFrames(lanes, at + 3);
      const near = f32x4.add(before, after);
      const step = f32x4.sub(next, last);
      setVector(rows, row, scaled(near, 0.17));
      setVector(rows, row + FRAME, scaled(step, 2));
      setVector(rows, row + 2 * FRAME, scaled(f32x4.sub(f32x4.sub(after, before), step), 0.55));
      setVector(rows, row + 3 * FRAME, scaled(f32x4.sub(scaled(f32x4.add(last, next), 3), near), 0.6));
      setVector(rows, row + 4 * FRAME, scaled(f32x4.sub(farAfter, farBefore), 0.3));
      setVector(rows, row + 5 * FRAME, scaled(f32x4.sub(near, f32x4.add(farBefore, farAfter)), 0.3));
      // All that this edge gives to the left phone, and the first edge does not.
      setVector(rows, row + 6 * FRAME, scaled(passed, 0.15));
      passed = f32x4.add(passed, next);
    }
  }
  for (let edge = 0; edge < edgeCount; edge++) {
    const at = edge + CONTEXT;
    const row = edge * WIDTH + 7 * FRAME;
    setFloat(rows, row, 0.8 * distance(frames, at - 2, at + 1));
    for (let shift = 0; shift < 3; shift++)
      setFloat(rows, row + 1 + shift, 1.3 * distance(frames, at + shift - 2, at + shift - 1));
  }
}

/** Each row's dot product with the weights. */
export function score(rows: usize, edgeCount: i32, weights: usize, scores: usize): void {
  for (let edge = 0; edge < edgeCount; edge++) {
    let total = f32x4.splat(0);
    for (let i = 0; i < WIDTH; i += 4)
      total = multiplyAdd(total, vectorAt(rows, edge * WIDTH + i), vectorAt(weights, i));
    setFloat(scores, edge, sumLanes(total));
  }
}

/** The sum of the rows, each times its factor. */
export function combine(rows: usize, edgeCount: i32, factors: usize, output: usize): void {
  memory.fill(output, 0, WIDTH * 4);
  for (let edge = 0; edge < edgeCount; edge++) {
    const factor = floatAt(factors, edge);
    if (abs(factor) < 1e-3) continue;
    for (let i = 0; i < WIDTH; i += 4)
      setVector(
        output,
        i,
        multiplyAdd(vectorAt(output, i), f32x4.splat(factor), vectorAt(rows, edge * WIDTH + i)),
      );
  }
}
