// The states that an utterance's units may pass through.
import type { Slot, Unit, Utterance } from './utterance';
import { MAKEUPS } from './sounds';
import { type Arc, type Node, START } from './viterbi';

export interface State<U extends Unit = Unit> extends Node {
  readonly unit: U;
  /** 0, 1 or 2. */
  readonly state: number;
  /** An index into SOUND_KINDS. */
  readonly sound: number;
}

/** The states of a unit that has only so many frames. */
const STATES_FOR_FRAMES = [[1], [1], [0, 2], [0, 1, 2]];

/** Frames count from the start of the utterance. */
export function networkOf<U extends Unit>({
  slots,
  cues,
}: Utterance<U>): { nodes: State<U>[]; exits: Arc[] } {
  const nodes: State<U>[] = [];
  const append = (entries: Arc[], unit: U): Arc[] => {
    const { from, to } = unit.window ?? cues.range;
    return statesOf(unit).reduce((arcs, state, index) => {
      const sound = MAKEUPS[unit.class].sounds[state];
      nodes.push({
        arcs,
        isFirst: index === 0,
        from: from - cues.range.from,
        to: to - cues.range.from,
        unit,
        state,
        sound,
      });
      return [{ from: nodes.length - 1, score: 0 }];
    }, entries);
  };
  const through = (entries: Arc[], slot: Slot<U>): Arc[] =>
    slot.flatMap(({ units, cost }) =>
      units.reduce(
        append,
        entries.map(({ from, score }) => ({ from, score: score - cost })),
      ),
    );
  return { exits: slots.reduce(through, [{ from: START, score: 0 }]), nodes };
}

/** A phone that is written shorter than its three states may stay so. */
function statesOf({ class: group, written }: Unit): number[] {
  return STATES_FOR_FRAMES[group === 'pause' ? 1 : written ? Math.min(3, written.to - written.from) : 3];
}
