// The paper's three-state multi-space HMMs, one for each phone. A rare phone leans on the others of its class.
import { derived, getOrAdd } from '../../base/collections';
import { addScaled, sum } from '../../base/numbers';
import { OCCUPANCY_AT, ROW_WIDTH, VISITS_AT } from '../../kernels/assembly/shared/cdm-layout';
import type { FrameRange } from '../cdm/chain';
import type { Observations } from '../cdm/context';
import { estimateStates, momentsOf } from '../cdm/estimate';
import { Densities } from '../cdm/densities';
import { sharedEngine } from '../cdm/engine';
import type { States, StreamWeights } from '../cdm/model';
import type { Unit } from './utterance';

/** The way to a state from all speech, through ever narrower groups: its place in a phone, the class, the symbol. */
export type StatePath = readonly (string | number)[];

/** Frames that belong to a state. */
export interface Visit extends FrameRange {
  readonly path: StatePath;
}

interface Tree<T> {
  readonly value: T;
  readonly members: Map<string | number, Tree<T>>;
}

/** The sufficient statistics of each state and group. Those of several files or folds add up. */
export type Sums = Tree<Float64Array>;

export interface PhoneModels extends States {
  /** The number of each state and group. 0 is all speech. */
  readonly numbers: Tree<number>;
  /** How many frames each state usually lasts. */
  readonly usualFrames: Float32Array;
}

export const ALL_SPEECH = [0];

/** F0 tells phones apart mostly by being there. Its long spans say nothing of them. */
const WEIGHTS: StreamWeights = { spectrum: 1, pitch: [0.3, 0.3, 0.3, 0, 0] };
/** Each state is smoothed with so many visits' worth of the group above it. */
const PARENT_VISITS = 10;
/** A state that is met less often would hardly differ from its group. */
const FEWEST_VISITS = 2;
/** A state's variances are the mean of its own and this share of all speech's, which keeps odd frames from ruling. */
const SHARED_VARIANCE = 0.7;

export function pathOf(unit: Unit, state: number): StatePath {
  return [state, unit.class, unit.symbol];
}

export function emptySums(): Sums {
  return { value: new Float64Array(ROW_WIDTH), members: new Map() };
}

/** The visits come in time order. */
export function accumulate(sums: Sums, sound: Observations, visits: readonly Visit[]): void {
  const engine = sharedEngine();
  for (const visit of visits) {
    const { address } = engine.windowOf(sound, true, visit);
    const row = engine.filled(ROW_WIDTH, (own) =>
      engine.exports.accumulateFrames(own, address, visit.from, visit.to),
    );
    row[VISITS_AT] = 1;
    let group = sums;
    addScaled(group.value, row);
    for (const step of visit.path) addScaled((group = getOrAdd(group.members, step, emptySums)).value, row);
  }
}

export function estimateModels(parts: readonly Sums[]): PhoneModels {
  const pools: Float64Array[] = [];
  const smooth = (own: readonly Sums[], parent?: Float64Array): Tree<number> => {
    const pool = own.reduce<Float64Array>(
      (total, { value }) => addScaled(total, value),
      new Float64Array(ROW_WIDTH),
    );
    const value = pools.push(parent ? addScaled(pool, parent, PARENT_VISITS / parent[VISITS_AT]) : pool) - 1;
    const members: Tree<number>['members'] = new Map();
    for (const step of new Set(own.flatMap((sums) => [...sums.members.keys()]))) {
      const member = own.flatMap((sums) => sums.members.get(step) ?? []);
      if (sum(member.map((sums) => sums.value[VISITS_AT])) >= FEWEST_VISITS)
        members.set(step, smooth(member, pool));
    }
    return { value, members };
  };
  const numbers = smooth(parts);

  const global = momentsOf(pools[0]);
  const states = estimateStates(pools, global, 1);
  const { variances } = states;
  for (let at = global.variances.length; at < variances.length; at++)
    variances[at] = (variances[at] + SHARED_VARIANCE * global.variances[at % global.variances.length]) / 2;
  return {
    numbers,
    ...states,
    usualFrames: Float32Array.from(pools, (pool) => pool[OCCUPANCY_AT] / pool[VISITS_AT]),
  };
}

/** The number of a state or, if training never met it, of the narrowest group that it did. */
export function stateNumber({ numbers }: PhoneModels, path: StatePath): number {
  for (const step of path) {
    const member = numbers.members.get(step);
    if (!member) break;
    numbers = member;
  }
  return numbers.value;
}

/** The numbers of a unit's three states. */
export function statesOf(models: PhoneModels, unit: Unit): number[] {
  return [0, 1, 2].map((state) => stateNumber(models, pathOf(unit, unit.class === 'pause' ? 1 : state)));
}

export const densitiesOf = derived((models: PhoneModels) => new Densities({ ...models, weights: WEIGHTS }));
