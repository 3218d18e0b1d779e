// The search over tones and positions (3.2.1 and 3.3). A candidate is one syllable's prosody. Neighbours must agree
// on each other's tones, and their positions must be able to follow each other.
import {
  type Juncture,
  junctureBetween,
  NEXT_POSITIONS,
  NO_TONE,
  POSITION_VALUES,
  TONE_VALUES,
} from './context';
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

/** Log scores by what crosses a juncture: the tones on its two sides (none across a pause) and a position. */
type Message = Float64Array;
type Combine = (a: number, b: number) => number;

const MESSAGE_SIZE = TONE_VALUES * TONE_VALUES * POSITION_VALUES;
/** The edge of the utterance: no tones and position 0. */
const EDGE = 0;

function keyOf(before: number, after: number, position: number): number {
  return (
    (before === NO_TONE || after === NO_TONE ? 0 : (before * TONE_VALUES + after) * POSITION_VALUES) +
    position
  );
}
const entryKey = ({ leftTone, tone, position }: Prosody): number => keyOf(leftTone, tone, position);
const exitKey = ({ tone, rightTone, position }: Prosody): number => keyOf(tone, rightTone, position);

export function logAdd(a: number, b: number): number {
  const gap = -Math.abs(a - b);
  return Math.max(a, b) + (gap > -30 ? Math.log(1 + Math.exp(gap)) : 0);
}

function emptyMessage(): Message {
  return new Float64Array(MESSAGE_SIZE).fill(-Infinity);
}

function edgeMessage(): Message {
  const message = emptyMessage();
  message[EDGE] = 0;
  return message;
}

/** Calls `visit` with each legal pair of keys across a juncture. */
function forEachCrossing(visit: (exit: number, entry: number) => void): void {
  for (let exit = 0; exit < MESSAGE_SIZE; exit++) {
    const position = exit % POSITION_VALUES;
    for (const next of NEXT_POSITIONS[position]) visit(exit, exit - position + next);
  }
}

/** From the scores of entering a step, the scores of leaving the one before it. */
function crossBackwards(entries: Message, combine: Combine): Message {
  const exits = emptyMessage();
  forEachCrossing((exit, entry) => {
    if (entries[entry] > -Infinity) exits[exit] = combine(exits[exit], entries[entry]);
  });
  return exits;
}

/** For each step, and then for the end, the score of everything from there on, by entry key. */
function sweepBackwards(steps: readonly Step[], combine: Combine): Message[] {
  const onwards: Message[] = new Array<Message>(steps.length + 1);
  onwards[steps.length] = edgeMessage();
  for (let index = steps.length - 1; index >= 0; index--) {
    const { candidates, scores } = steps[index];
    const [exits, entries] = [crossBackwards(onwards[index + 1], combine), emptyMessage()];
    candidates.forEach((candidate, at) => {
      const key = entryKey(candidate);
      entries[key] = combine(entries[key], scores[at] + exits[exitKey(candidate)]);
    });
    onwards[index] = entries;
  }
  return onwards;
}

/** Constrained Viterbi: the best candidate of each step. */
export function bestPath(steps: readonly Step[]): Prosody[] {
  const onwards = sweepBackwards(steps, Math.max);
  let left = EDGE;
  return steps.map(({ candidates, scores }, index) => {
    const exits = crossBackwards(onwards[index + 1], Math.max);
    const position = left % POSITION_VALUES;
    const entries = NEXT_POSITIONS[position].map((next) => left - position + next);
    let [best, bestScore] = [candidates[0], -Infinity];
    candidates.forEach((candidate, at) => {
      const score = scores[at] + exits[exitKey(candidate)];
      if (score > bestScore && entries.includes(entryKey(candidate))) [best, bestScore] = [candidate, score];
    });
    left = exitKey(best);
    return best;
  });
}

/** Forward-backward under the same constraints. */
export function posteriors(steps: readonly Step[]): Posterior[] {
  const onwards = sweepBackwards(steps, logAdd);
  const total = crossBackwards(onwards[0], logAdd)[EDGE];
  let exits = edgeMessage();
  return steps.map(({ candidates, scores }, index) => {
    const [before, entries] = [exits, emptyMessage()];
    forEachCrossing((exit, entry) => {
      if (before[exit] > -Infinity) entries[entry] = logAdd(entries[entry], before[exit]);
    });

    const posterior: Posterior = { tones: new Array<number>(TONE_VALUES).fill(0), junctures: [0, 0, 0] };
    const rest = crossBackwards(onwards[index + 1], logAdd);
    exits = emptyMessage();
    candidates.forEach((candidate, at) => {
      const [key, reached] = [exitKey(candidate), entries[entryKey(candidate)] + scores[at]];
      exits[key] = logAdd(exits[key], reached);
      posterior.tones[candidate.tone] += Math.exp(reached + rest[key] - total);
    });
    forEachCrossing((exit, entry) => {
      const score = exits[exit] + onwards[index + 1][entry];
      if (score > -Infinity) posterior.junctures[junctureAt(exit, entry)] += Math.exp(score - total);
    });
    return posterior;
  });
}

function junctureAt(exit: number, entry: number): Juncture {
  return entry === EDGE ? 2 : junctureBetween(exit % POSITION_VALUES, entry % POSITION_VALUES);
}
