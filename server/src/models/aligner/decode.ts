// Forced alignment: the path that best fits the physical cues, the phone models, the phones' lengths and the labels.
import { getOrAdd } from '../../base/collections';
import { clamp, sum } from '../../base/numbers';
import { networkOf } from './network';
import { densities } from './densities';
import { pathOf, type PhoneModels, stateNumber } from './phone-models';
import { MAKEUPS, SILENCE } from './sounds';
import type { Placed, Unit, Utterance } from './utterance';
import { bestPath, type Scores, START } from './viterbi';

export interface Aligner {
  /** Without them, the physical cues decide: the flat start. */
  readonly models?: PhoneModels;
  /** The share of the written boundaries that are off, of all and of those beside a pause. */
  readonly errorRates: { readonly all: number; readonly outer: number };
}

/** What is believed of a corpus before any of it is heard. */
export const FLAT_START: Aligner = { errorRates: { all: 0.12, outer: 0.4 } };

/** Neighbouring frames say much the same, so their likelihoods count for little, and no one frame for much. */
const LEARNED = { weight: 0.17, least: -4, cueWeight: 1.5 };
/** Lengths follow a log-normal law. Beyond twice the usual length, each frame costs `tail` more. */
const LENGTH = { weight: 1.5, deviation: 0.5, tail: 0.45, mostFrames: 100 };
/** An utterance's tempo is estimated as if it also held so many frames at the usual one, and lies within these. */
const TEMPO = { priorFrames: 10, least: 0.4, most: 2.5, speechFit: -1 };
/** Leaving the written time costs more where labels are mostly right, and more with each of the first ten frames. */
const MOVE = { base: 0.3, perLogOdds: 2.5, perFrame: 0.22, mostFrames: 10 };
/** The second beam is tried where the first loses every path. */
const BEAMS = [
  { score: 40, nodes: 300 },
  { score: 2000, nodes: 600 },
];

/** Where each spoken unit lies. Undefined if they cannot be fitted into the utterance. */
export function decode<U extends Unit>(
  utterance: Utterance<U>,
  { models, errorRates }: Aligner,
): Placed<U>[] | undefined {
  const { cues } = utterance;
  const first = cues.range.from;
  const { nodes, exits } = networkOf(utterance);
  const likelihoods = models && densities().use(models.table, utterance.sound);
  const states = nodes.map(({ unit, state }) => (models ? stateNumber(models, pathOf(unit, state)) : 0));
  const usualOf = usualLengths(utterance, models);
  const lengths = nodes.map(({ unit }) => LENGTH_LAWS[usualOf(unit)]);
  const [innerCost, outerCost] = [errorRates.all, errorRates.outer].map(
    (rate) => MOVE.base + MOVE.perLogOdds * Math.max(0, Math.log((1 - rate) / rate)),
  );

  const scores: Scores = {
    emit(node, frame) {
      const fit = cues.fit(nodes[node].sound, first + frame);
      if (!likelihoods) return fit;
      const learned = LEARNED.weight * likelihoods.ratio(states[node], first + frame);
      return LEARNED.cueWeight * fit + Math.max(LEARNED.least, learned);
    },
    prolong: (node, age) => lengths[node].prolong[Math.min(age, LENGTH.mostFrames)],
    cross(from, to, frame, age) {
      if (from === START) return 0;
      const left = nodes[from];
      const right = nodes[to];
      if (age < (left.unit.leastFrames ?? 0)) return -Infinity;
      const score =
        cues.edge(left.sound, right.sound, first + frame) +
        lengths[from].end[Math.min(age, LENGTH.mostFrames)];
      const shift = right.unit.written ? Math.abs(first + frame - right.unit.written.from) : 0;
      if (shift === 0) return score;
      const cost = left.sound === SILENCE || right.sound === SILENCE ? outerCost : innerCost;
      return score - cost - MOVE.perFrame * Math.min(MOVE.mostFrames, shift);
    },
  };

  let path: Int32Array | undefined;
  for (const beam of BEAMS) path ??= bestPath(nodes, exits, cues.range.to - first, scores, beam);
  if (!path) return undefined;
  const placed: { unit: U; from: number; to: number; states: number[] }[] = [];
  for (let frame = 0; frame < path.length; frame++) {
    const { unit, state, isFirst } = nodes[path[frame]];
    if (isFirst && path[frame] !== path[frame - 1])
      placed.push({ unit, from: first + frame, to: first + frame, states: [0, 0, 0] });
    placed[placed.length - 1].to++;
    placed[placed.length - 1].states[state]++;
  }
  return placed;
}

/** Each unit's usual number of frames at the utterance's tempo; 0 for a pause, which may have any. */
function usualLengths({ slots, cues }: Utterance, models?: PhoneModels): (unit: Unit) => number {
  const bySymbol = new Map<string, number>();
  const usualOf = (unit: Unit): number => {
    if (!models || unit.class === 'pause') return MAKEUPS[unit.class].usualFrames;
    return getOrAdd(bySymbol, unit.symbol, () =>
      sum([0, 1, 2].map((state) => models.usualFrames[stateNumber(models, pathOf(unit, state))])),
    );
  };
  let [expected, spoken] = [TEMPO.priorFrames, TEMPO.priorFrames];
  for (const [{ units }] of slots) for (const unit of units) expected += usualOf(unit);
  // Where there are labels, what they leave out may be someone else's speech.
  const written = slots.flatMap(([{ units }]) =>
    units.flatMap((unit) => (unit.class !== 'pause' && unit.written) || []),
  );
  for (const { from, to } of written.length > 0 ? written : [cues.range]) {
    for (let frame = from; frame < to; frame++) spoken += Number(cues.fit(SILENCE, frame) < TEMPO.speechFit);
  }
  const tempo = clamp(spoken / expected, TEMPO.least, TEMPO.most);
  return (unit) => Math.min(LENGTH.mostFrames, Math.round(usualOf(unit) * tempo));
}

interface LengthLaw {
  /** By a phone's age: being too long is paid for frame by frame, and being too short at its end. */
  readonly prolong: Float32Array;
  readonly end: Float32Array;
}

const LENGTH_LAWS = Array.from({ length: LENGTH.mostFrames + 1 }, (_, usual): LengthLaw => {
  const score = (frames: number): number =>
    usual > 0 ? -0.5 * LENGTH.weight * (Math.log((frames + 1) / (usual + 1)) / LENGTH.deviation) ** 2 : 0;
  const byAge = (valueAt: (age: number) => number): Float32Array =>
    new Float32Array(LENGTH.mostFrames + 1).map((_value, age) => valueAt(age));
  return {
    prolong: byAge((age) =>
      age < usual || usual === 0 ? 0 : score(age + 1) - score(age) - (age > 2 * usual ? LENGTH.tail : 0),
    ),
    end: byAge((age) => (age < usual ? score(age) : 0)),
  };
});
