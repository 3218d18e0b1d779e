// Viterbi training from a flat start. The models learn from where the sound puts each phone, not from where the labels do.
import type { Cancellation } from '../../base/cancel';
import type { FrameRange } from '../cdm/chain';
import { type Aligner, decode, FLAT_START } from './decode';
import { accumulate, emptySums, estimateModels, pathOf, type Visit } from './phone-models';
import { MAKEUPS } from './sounds';
import type { Placed, Unit, Utterance } from './utterance';

/** A written boundary is off when it moves further than this. Annotators differ by as much among themselves. */
export const TOLERANCE_FRAMES = 2;
/** What is believed of the error rates weighs as much as so many boundaries. */
const PRIOR_BOUNDARIES = 20;

export function trainAligner(
  utterances: readonly Utterance[],
  passes: number,
  cancellation: Cancellation,
): Aligner {
  let aligner = FLAT_START;
  for (let pass = 0; pass < passes; pass++) {
    const sums = emptySums();
    const paths = utterances.map((utterance) => {
      cancellation.check();
      const path = decode(utterance, aligner) ?? [];
      accumulate(
        sums,
        utterance.sound,
        path.flatMap((placed) => visitsOf(placed, pass === 0)),
      );
      return path;
    });
    if (sums.members.size > 0) aligner = { models: estimateModels([sums]), errorRates: errorRatesOf(paths) };
  }
  return aligner;
}

/** At a flat start, states of one kind of sound cannot be told apart, and share their phone alike. */
function visitsOf({ unit, from, to, states }: Placed, isFlat: boolean): Visit[] {
  const { sounds } = MAKEUPS[unit.class];
  if (isFlat && sounds[0] === sounds[2]) return evenVisits(unit, { from, to });
  return visitsBetween(unit, [from, from + states[0], to - states[2], to]);
}

/** A pause has only its middle state. */
export function evenVisits(unit: Unit, { from, to }: FrameRange): Visit[] {
  const third = unit.class === 'pause' ? 0 : Math.round((to - from) / 3);
  return visitsBetween(unit, [from, from + third, to - third, to]);
}

function visitsBetween(unit: Unit, cuts: readonly number[]): Visit[] {
  return [0, 1, 2]
    .map((state) => ({ path: pathOf(unit, state), from: cuts[state], to: cuts[state + 1] }))
    .filter((visit) => visit.to > visit.from);
}

/** The share of the written boundaries that some paths move by more than the tolerance. */
export function errorRatesOf(
  paths: readonly (readonly Placed[])[],
  toleranceFrames = TOLERANCE_FRAMES,
  prior = FLAT_START.errorRates,
): Aligner['errorRates'] {
  const [all, outer] = [prior.all, prior.outer].map((rate) => ({
    off: PRIOR_BOUNDARIES * rate,
    count: PRIOR_BOUNDARIES,
  }));
  for (const path of paths) {
    path.forEach(({ unit, from }, at) => {
      if (at === 0 || !unit.written) return;
      const isOff = Math.abs(from - unit.written.from) > toleranceFrames;
      for (const tally of unit.class === 'pause' || path[at - 1].unit.class === 'pause'
        ? [all, outer]
        : [all]) {
        tally.count++;
        tally.off += Number(isOff);
      }
    });
  }
  return { all: all.off / all.count, outer: outer.off / outer.count };
}
