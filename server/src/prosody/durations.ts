import * as v from 'valibot';
import { getOrAdd } from '../base/collections';
import type { Stored } from '../base/stored';
import type { TimeRange } from '../base/units';
import type { Speech, Syllable } from './speech';

/** An additive model of log duration: a mean, and what each factor's value adds to it. */
export type DurationNorms = Stored<typeof durationNormsSchema>;

const finite = v.pipe(v.number(), v.finite());
export const durationNormsSchema = v.object({ meanLog: finite, effects: v.map(v.string(), finite) });

/** A unit's log duration and the names of the factors' values that apply to it. */
export interface Timed {
  readonly logSec: number;
  readonly factors: readonly string[];
}

const SHORTEST_SEC = 0.01;
/** Each effect counts as this many more units that do not show it, which keeps rare ones small. */
const PRIOR_COUNT = 3;
const ROUNDS = 2;

export function logDuration({ start, end }: TimeRange): number {
  return Math.log(Math.max(SHORTEST_SEC, end - start));
}

/** Syllables last according to their onset, rhyme and tone. */
export function timedSyllable(syllable: Syllable): Timed {
  const { initial, final, tone } = syllable;
  return {
    logSec: logDuration(syllable),
    factors: [`<${initial}`, `>${final}`, `^${tone?.value}`, `${initial}|${final}`],
  };
}

export function timedPhone(phone: Speech['phones'][number]): Timed {
  return { logSec: logDuration(phone), factors: [phone.base] };
}

/** Fits the effects by backfitting. All units have the same number of factors. */
export function fitDurations(units: readonly Timed[]): DurationNorms {
  const meanLog = units.reduce((total, unit) => total + unit.logSec, 0) / Math.max(1, units.length);
  const residuals = Float64Array.from(units, (unit) => unit.logSec - meanLog);
  const effects = new Map<string, number>();
  const groupings = (units.at(0)?.factors ?? []).map((_name, factor) => {
    const members = new Map<string, number[]>();
    units.forEach((unit, index) => getOrAdd(members, unit.factors[factor], () => []).push(index));
    return members;
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, members] of groupings.flatMap((grouping) => [...grouping])) {
      const old = effects.get(name) ?? 0;
      const effect =
        members.reduce((total, index) => total + residuals[index] + old, 0) / (members.length + PRIOR_COUNT);
      for (const index of members) residuals[index] -= effect - old;
      effects.set(name, effect);
    }
  }
  return { meanLog, effects };
}

/** The log of how many times longer a unit is than usual. */
export function lengthening({ meanLog, effects }: DurationNorms, { logSec, factors }: Timed): number {
  return factors.reduce((rest, name) => rest - (effects.get(name) ?? 0), logSec - meanLog);
}
