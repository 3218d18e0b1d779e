// The search over tones and positions (3.2.1 and 3.3). A candidate is one syllable's prosody. Neighbours must agree
// on each other's tones, and their positions must be able to follow each other.
import { derived } from '../../base/collections';
import { argMax, sum } from '../../base/numbers';
import { type Juncture, junctureBetween, NEXT_POSITIONS, NO_TONE, POSITION_VALUES } from './context';
import type { Prosody } from './scorer';

export interface Step {
  readonly candidates: readonly Prosody[];
  /** Each candidate's log score. */
  readonly scores: ArrayLike<number>;
}

export interface Posterior {
  /** By tone, where index 0 is no tone. */
  readonly tones: number[];
  /** By the juncture after the syllable. */
  readonly junctures: [number, number, number];
}

/** Scores by what crosses a juncture: the tones on its two sides (none across a pause) and a position. */
type Message = Float64Array;

/** The edge of the utterance: no tones and position 0. */
const EDGE = 0;

/** Szudzik's pairing numbers the pairs of the first tones first, so a language with few has short messages. */
function keyOf(before: number, after: number, position: number): number {
  if (before === NO_TONE || after === NO_TONE) return position;
  return (
    (before < after ? after * after + before : before * before + before + after) * POSITION_VALUES + position
  );
}

interface Crossing {
  readonly exit: number;
  readonly entry: number;
}

/** Each legal pair of keys across a juncture that starts with one of these. */
function crossingsFrom(exits: Iterable<number>): Crossing[] {
  return [...new Set(exits)].flatMap((exit) => {
    const position = exit % POSITION_VALUES;
    return NEXT_POSITIONS[position].map((next) => ({ exit, entry: exit - position + next }));
  });
}

/** A candidate is never taken to be further than this behind the best, so that no path's probability rounds to 0. */
const MAX_LOG_GAP = 50;

interface Keys {
  readonly entries: Uint16Array;
  readonly exits: Uint16Array;
  readonly crossings: readonly Crossing[];
  readonly highestTone: number;
}

/** Steps share their lists of candidates. */
const keysOfList = derived((candidates: Step['candidates']): Keys => {
  const exits = Uint16Array.from(candidates, ({ tone, rightTone, position }) =>
    keyOf(tone, rightTone, position),
  );
  return {
    entries: Uint16Array.from(candidates, ({ leftTone, tone, position }) => keyOf(leftTone, tone, position)),
    exits,
    crossings: crossingsFrom(exits),
    highestTone: candidates.reduce((highest, { tone }) => Math.max(highest, tone), NO_TONE),
  };
});
const keysOf = ({ candidates }: Step): Keys => keysOfList(candidates);

function toneCountOf(steps: readonly Step[]): number {
  return steps.reduce((count, step) => Math.max(count, keysOf(step).highestTone), 0);
}

/** So many messages, in one buffer. */
function messages(count: number, toneCount: number, fill: number): Message[] {
  const size = (toneCount + 1) ** 2 * POSITION_VALUES;
  const all = new Float64Array(count * size).fill(fill);
  return Array.from({ length: count }, (_, at) => all.subarray(at * size, (at + 1) * size));
}

/** Constrained Viterbi: the best candidate of each step. */
export function bestPath(steps: readonly Step[]): Prosody[] {
  const toneCount = toneCountOf(steps);
  // For each step, the best log score of all that follows it, by exit key.
  const [onwards, ...rests] = messages(steps.length + 1, toneCount, -Infinity);
  onwards[EDGE] = 0;
  for (let index = steps.length - 1; index >= 0; index--) {
    const [rest, { scores }, { entries, exits, crossings }] = [
      rests[index],
      steps[index],
      keysOf(steps[index]),
    ];
    for (const { exit, entry } of crossings) if (onwards[entry] > rest[exit]) rest[exit] = onwards[entry];
    onwards.fill(-Infinity);
    for (let at = 0; at < entries.length; at++) {
      const score = scores[at] + rest[exits[at]];
      if (score > onwards[entries[at]]) onwards[entries[at]] = score;
    }
  }

  let left = EDGE;
  return steps.map((step, index) => {
    const { entries, exits } = keysOf(step);
    const position = left % POSITION_VALUES;
    const allowed = NEXT_POSITIONS[position].map((next) => left - position + next);
    let [best, bestScore] = [0, -Infinity];
    for (let at = 0; at < entries.length; at++) {
      const score = step.scores[at] + rests[index][exits[at]];
      if (score > bestScore && allowed.includes(entries[at])) [best, bestScore] = [at, score];
    }
    left = exits[best];
    return step.candidates[best];
  });
}

/** Forward-backward under the same constraints, with each message scaled to sum to 1. */
export function posteriors(steps: readonly Step[]): Posterior[] {
  const toneCount = toneCountOf(steps);
  const weights = steps.map(({ scores }) => weightsOf(scores));
  // For each step and then the end, the probability of everything from there on, by entry key.
  const onwards = messages(steps.length + 1, toneCount, 0);
  const [rest, reached, left] = messages(3, toneCount, 0);
  const crossBackwards = (step: Step, entries: Message): void => {
    rest.fill(0);
    for (const { exit, entry } of keysOf(step).crossings) rest[exit] += entries[entry];
  };
  onwards[steps.length][EDGE] = 1;
  for (let index = steps.length - 1; index >= 0; index--) {
    const [{ entries, exits }, own, message] = [keysOf(steps[index]), weights[index], onwards[index]];
    crossBackwards(steps[index], onwards[index + 1]);
    for (let at = 0; at < own.length; at++) message[entries[at]] += own[at] * rest[exits[at]];
    normalise(message);
  }

  left[EDGE] = 1;
  return steps.map((step, index) => {
    const [{ entries, exits, crossings }, own, next] = [keysOf(step), weights[index], onwards[index + 1]];
    const posterior: Posterior = { tones: new Array<number>(toneCount + 1).fill(0), junctures: [0, 0, 0] };
    reached.fill(0);
    const before = index > 0 ? keysOf(steps[index - 1]).crossings : crossingsFrom([EDGE]);
    for (const { exit, entry } of before) reached[entry] += left[exit];
    crossBackwards(step, next);
    left.fill(0);
    for (let at = 0; at < own.length; at++) {
      const forward = reached[entries[at]] * own[at];
      left[exits[at]] += forward;
      posterior.tones[step.candidates[at].tone] += forward * rest[exits[at]];
    }
    normalise(left);
    for (const { exit, entry } of crossings) {
      if (left[exit] > 0) posterior.junctures[junctureAt(exit, entry)] += left[exit] * next[entry];
    }
    normalise(posterior.tones);
    normalise(posterior.junctures);
    return posterior;
  });
}

function weightsOf(scores: ArrayLike<number>): Float64Array {
  const [weights, best] = [new Float64Array(scores.length), scores[argMax(scores)]];
  for (let at = 0; at < weights.length; at++)
    weights[at] = Math.exp(Math.max(scores[at] - best, -MAX_LOG_GAP));
  return weights;
}

function normalise(values: Message | number[]): void {
  const scale = 1 / sum(values);
  for (let at = 0; at < values.length; at++) values[at] *= scale;
}

function junctureAt(exit: number, entry: number): Juncture {
  return entry === EDGE ? 2 : junctureBetween(exit % POSITION_VALUES, entry % POSITION_VALUES);
}
