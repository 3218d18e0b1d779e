// Forced alignment: a beam search for the path through a left-to-right network of states that best fits the physical
// cues, the phone models, the phones' lengths and the labels. Node 0 is the start.
import { edgeScore } from './aligner-cues';
import {
  ARC_COUNT_AT,
  CUE_WIDTH,
  FIRST_ARC_AT,
  FROM_AT,
  FURTHEST_AT,
  IS_FIRST_AT,
  LEAST_AT,
  MOST_FRAMES,
  NODE_WIDTH,
  ONSET_AT,
  SILENCE,
  SOUND_AT,
  TIED_AT,
  TO_AT,
  USUAL_AT,
  WRITTEN_AT,
} from './aligner-layout';
import { logDensity } from './cdm-densities';
import { FRAME_WIDTH, STATE_WIDTH } from './cdm-layout';
import { floatAt, setFloat } from './floats';

/** Neighbouring frames say much the same, so their likelihoods count for little, and no one frame for much. */
const LEARNED_WEIGHT: f32 = 0.17;
const LEAST_LEARNED: f32 = -4;
const CUE_WEIGHT: f32 = 1.5;
/** Lengths follow a log-normal law. Beyond twice the usual length, each frame costs more. */
const LENGTH_WEIGHT: f32 = 1.5;
const LENGTH_DEVIATION: f32 = 0.5;
const TAIL_COST: f32 = 0.45;
/** Leaving the written time costs more with each of the first ten frames. */
const COST_PER_MOVED_FRAME: f32 = 0.22;
const MOST_MOVED_FRAMES = 10;

const logLengths = memory.data((MOST_FRAMES + 2) * 4, 16);
for (let length = 0; length < MOST_FRAMES + 2; length++)
  setFloat(logLengths, length, Mathf.log(<f32>length + 1));

let nodes: usize = 0;
let sources: usize = 0;
let arcScores: usize = 0;
let sounds: usize = 0;
let states: usize = 0;
let innerCost: f32 = 0;
let outerCost: f32 = 0;
/** The first and the last node within the beam. */
let low = 0;
let high = 0;

/**
 * @param stateTable 0 where the cues alone decide. Its first state is all speech.
 * @param inner What moving a written boundary costs; `outer` is for one beside a pause.
 */
export function startSearch(
  nodeTable: usize,
  count: i32,
  arcSources: usize,
  scores: usize,
  kinds: usize,
  stateTable: usize,
  inner: f32,
  outer: f32,
): void {
  nodes = nodeTable;
  sources = arcSources;
  arcScores = scores;
  sounds = kinds;
  states = stateTable;
  innerCost = inner;
  outerCost = outer;
  low = high = 0;
  for (let node = 0; node < count; node++) setTotal(node, node === 0 ? 0 : -Infinity);
}

function field(node: i32, at: i32): i32 {
  return load<i32>(nodes + (node * NODE_WIDTH + at) * 4);
}

/** The score of the best path that is in a node. */
export function totalOf(node: i32): f64 {
  return load<f64>(nodes + node * NODE_WIDTH * 4);
}

function setTotal(node: i32, total: f64): void {
  store<f64>(nodes + node * NODE_WIDTH * 4, total);
}

function lengthScore(frames: i32, usual: i32): f32 {
  const deviations = (floatAt(logLengths, frames) - floatAt(logLengths, usual)) / LENGTH_DEVIATION;
  return -0.5 * LENGTH_WEIGHT * deviations * deviations;
}

/** Being too long is paid for frame by frame. A pause, whose usual length is 0, may have any. */
function prolong(node: i32, frames: i32): f32 {
  const usual = field(node, USUAL_AT);
  const age = min(frames, MOST_FRAMES);
  if (age < usual || usual === 0) return 0;
  return lengthScore(age + 1, usual) - lengthScore(age, usual) - (age > 2 * usual ? TAIL_COST : 0);
}

/** The score of ending a phone of some age before frame t, and starting another there. Being too short is paid for here. */
function cross(from: i32, to: i32, t: i32, age: i32, frameCues: usize): f32 {
  if (from === 0) return 0;
  if (age < field(from, LEAST_AT)) return -Infinity;
  const left = field(from, SOUND_AT);
  const right = field(to, SOUND_AT);
  const usual = field(from, USUAL_AT);
  const score = edgeScore(sounds, left, right, frameCues) + (age < usual ? lengthScore(age, usual) : 0);
  const written = field(to, WRITTEN_AT);
  if (written < 0 || written === t) return score;
  const cost = left === SILENCE || right === SILENCE ? outerCost : innerCost;
  return score - cost - COST_PER_MOVED_FRAME * <f32>min(MOST_MOVED_FRAMES, abs(t - written));
}

/** The best score with which a path is in a node at frame t. If it comes by an arc, writes that arc's number from 1. */
function enter(node: i32, t: i32, frameCues: usize, choice: usize): f64 {
  const isFirst = field(node, IS_FIRST_AT) !== 0;
  let total = totalOf(node) + prolong(node, t - field(node, ONSET_AT));
  for (
    let number = 1, arc = field(node, FIRST_ARC_AT);
    number <= field(node, ARC_COUNT_AT);
    number++, arc++
  ) {
    const source = load<i32>(sources + arc * 4);
    if (totalOf(source) === -Infinity) continue;
    const onset = field(source, ONSET_AT);
    const step = isFirst ? cross(source, node, t, t - onset, frameCues) : prolong(node, t - onset);
    const entered = totalOf(source) + floatAt(arcScores, arc) + step;
    if (entered <= total) continue;
    total = entered;
    store<i32>(nodes + node * NODE_WIDTH * 4, isFirst ? t : onset, ONSET_AT * 4);
    store<u8>(choice, number);
  }
  return total;
}

/**
 * Takes the paths through some more frames, and returns how many choices it wrote, or -1 if it lost them all.
 * @param cues Of frame `from` on.
 * @param offsets Receives, for each frame, where among the `choices` that of node 0 would be.
 */
export function search(
  cues: usize,
  frames: usize,
  from: i32,
  to: i32,
  beam: f64,
  beamNodes: i32,
  choices: usize,
  offsets: usize,
): i32 {
  let used = 0;
  for (let t = from; t < to; t++, cues += CUE_WIDTH * 4) {
    const first = max(1, low);
    high = field(high, FURTHEST_AT);
    while (high > first && field(high, FROM_AT) > t && totalOf(high) === -Infinity) high--;
    const offset = used - first;
    store<i32>(offsets + (t - from) * 4, offset);
    used += high - first + 1;

    const frame = frames + t * FRAME_WIDTH * 4;
    const usualDensity: f32 = states ? logDensity(states, frame, true) : 0;
    let best: f64 = -Infinity;
    let bestNode = first;
    // Backwards, so that each node still finds its predecessors' totals for the frame before.
    for (let node = high; node >= first; node--) {
      const isOpen = t >= field(node, FROM_AT) && t < field(node, TO_AT);
      let total = isOpen ? enter(node, t, cues, choices + offset + node) : -Infinity;
      const fit = floatAt(cues, field(node, SOUND_AT));
      if (states && total > -Infinity) {
        const ratio = logDensity(states + field(node, TIED_AT) * STATE_WIDTH * 4, frame, true) - usualDensity;
        total += CUE_WEIGHT * fit + max(LEAST_LEARNED, LEARNED_WEIGHT * ratio);
      } else total += fit;
      setTotal(node, total);
      if (total <= best) continue;
      best = total;
      bestNode = node;
    }
    if (!(best > -Infinity)) return -1;
    setTotal(0, -Infinity);
    for (low = first; totalOf(low) < best - beam || low < bestNode - beamNodes; low++)
      setTotal(low, -Infinity);
    for (; totalOf(high) < best - beam || high > bestNode + beamNodes; high--) setTotal(high, -Infinity);
  }
  return used;
}
