// Forced alignment: from an utterance to the network of states that it may pass through, and from the best path back.
import { clamp, sum } from '../../base/numbers';
import { SILENCE } from '../../kernels/assembly/shared/aligner-layout';
import { densitiesOf, type PhoneModels, statesOf } from './phone-models';
import { MAKEUPS } from './sounds';
import type { Placed, Slot, Unit, Utterance } from './utterance';
import { type Arc, bestPath, type Node, START } from './viterbi';

export interface Aligner {
  /** Without them, the physical cues decide: the flat start. */
  readonly models?: PhoneModels;
  /** The share of the written boundaries that are off, of all and of those beside a pause. */
  readonly errorRates: { readonly all: number; readonly outer: number };
}

/** What is believed of a corpus before any of it is heard. */
export const FLAT_START: Aligner = { errorRates: { all: 0.12, outer: 0.4 } };

/** An utterance's tempo is estimated as if it also held so many frames at the usual one, and lies within these. */
const TEMPO = { priorFrames: 10, least: 0.4, most: 2.5, speechFit: -1 };
/** Leaving the written time costs more where labels are mostly right. */
const MOVE = { base: 0.3, perLogOdds: 2.5 };
/** The second beam is tried where the first loses every path. */
const BEAMS = [
  { score: 40, nodes: 300 },
  { score: 2000, nodes: 600 },
];
/** The states of a unit that has only so many frames. A phone that is written shorter than its three may stay so. */
const STATES_FOR_FRAMES = [[1], [1], [0, 2], [0, 1, 2]];

type State<U extends Unit> = Node & { readonly unit: U; readonly state: number };

/** Where each spoken unit lies. Undefined if they cannot be fitted into the utterance. */
export function decode<U extends Unit>(
  utterance: Utterance<U>,
  { models, errorRates }: Aligner,
): Placed<U>[] | undefined {
  const { nodes, exits } = networkOf(utterance, models);
  const search = {
    nodes,
    exits,
    cues: utterance.cues,
    models: models && { densities: densitiesOf(models), sound: utterance.sound },
    moveCosts: [errorRates.all, errorRates.outer].map(
      (rate) => MOVE.base + MOVE.perLogOdds * Math.max(0, Math.log((1 - rate) / rate)),
    ),
  };
  const path = bestPath(search, BEAMS[0]) ?? bestPath(search, BEAMS[1]);
  if (!path) return undefined;
  const placed: { unit: U; from: number; to: number; states: number[] }[] = [];
  for (const { node, from, to } of path) {
    if (node.isFirst) placed.push({ unit: node.unit, from, to, states: [0, 0, 0] });
    placed[placed.length - 1].to = to;
    placed[placed.length - 1].states[node.state] = to - from;
  }
  return placed;
}

function networkOf<U extends Unit>(
  utterance: Utterance<U>,
  models?: PhoneModels,
): { nodes: State<U>[]; exits: Arc[] } {
  const nodes: State<U>[] = [];
  const tempo = tempoOf(utterance, models);
  const append = (entries: Arc[], unit: U): Arc[] => {
    const { from, to } = unit.window ?? utterance.cues.range;
    const { written, leastFrames = 0 } = unit;
    const tied = models ? statesOf(models, unit) : [0, 0, 0];
    const usualFrames = Math.round(tempo * usualFramesOf(unit, models));
    const frameCount = unit.class === 'pause' ? 1 : written ? Math.min(3, written.to - written.from) : 3;
    return STATES_FOR_FRAMES[frameCount].reduce((arcs, state, index) => {
      const sound = MAKEUPS[unit.class].sounds[state];
      const node = {
        arcs,
        isFirst: index === 0,
        from,
        to,
        sound,
        tied: tied[state],
        usualFrames,
        leastFrames,
        written: written?.from ?? -1,
        unit,
        state,
      };
      return [{ from: nodes.push(node), score: 0 }];
    }, entries);
  };
  const through = (entries: Arc[], slot: Slot<U>): Arc[] =>
    slot.flatMap(({ units, cost }) =>
      units.reduce(
        append,
        entries.map(({ from, score }) => ({ from, score: score - cost })),
      ),
    );
  return { exits: utterance.slots.reduce(through, [{ from: START, score: 0 }]), nodes };
}

/** 0 for a pause, which may have any length. */
function usualFramesOf(unit: Unit, models?: PhoneModels): number {
  if (!models || unit.class === 'pause') return MAKEUPS[unit.class].usualFrames;
  return sum(statesOf(models, unit).map((state) => models.usualFrames[state]));
}

/** How many times longer than usual an utterance's phones are. */
function tempoOf({ slots, cues }: Utterance, models?: PhoneModels): number {
  const units = slots.flatMap(([first]) => first.units);
  // Where there are labels, what they leave out may be someone else's speech.
  const written = units.flatMap((unit) => (unit.class !== 'pause' && unit.written) || []);
  let spoken = TEMPO.priorFrames;
  for (const { from, to } of written.length > 0 ? written : [cues.range]) {
    for (let frame = from; frame < to; frame++) spoken += Number(cues.fit(SILENCE, frame) < TEMPO.speechFit);
  }
  const expected = TEMPO.priorFrames + sum(units.map((unit) => usualFramesOf(unit, models)));
  return clamp(spoken / expected, TEMPO.least, TEMPO.most);
}
