// Levels are ordered, so each step from one level to the next has a combiner of its own, for whether a juncture that
// has reached the lower level goes on to the higher (a continuation-ratio model).
import { clamp } from '../../base/numbers';
import type { Prior } from '../../models/classifiers/conditional-logit';
import { cutLogOdds } from '../../models/classifiers/segment-lattice';
import { memoise } from '../../prosody/memo';
import { combine, type Combiner, type Example, fitCombiner } from '../combiner';
import { type ByFeature, column, type Features, withoutSources } from '../features';
import { edgeStrength, pauseStrength } from './encoder';
import type { Evidence } from './model';

/** The share of labels that training takes to be slips, at each step. */
const ERROR_RATE = 0.005;
const MAX_LOGIT = 12;
const FAR_SYLLABLES = 16;
const SOURCE_SETS = [['neighbours', 'sound', 'cdpm'], ['sound', 'cdpm'], ['sound'], ['neighbours'], []];

/** Quotation marks and brackets often stand where no break is. */
const isStop = memoise((punctuation) => Number(/[^"'“”‘’()（）《》「」『』]/.test(punctuation)));

const prior = (mean: number, deviation: number): Prior => ({ mean, deviation });

function priorsFor(isFirst: boolean): ByFeature<Prior> {
  return {
    text: {
      bias: prior(0, 1),
      crf: prior(1, 0.3),
      network: prior(0.6, 0.3),
      pause: prior(isFirst ? 2 : 0.5, 0.7),
      punctuation: prior(isFirst ? 2 : 0.5, 0.7),
      wordEdge: prior(isFirst ? 1 : 0, 0.7),
      lengthening: prior(0.5, 1),
    },
    neighbours: { cut: prior(isFirst ? 0.7 : 0, 0.3) },
    cdpm: { word: prior(0.3, 0.4), phrase: prior(isFirst ? 0 : 0.3, 0.4) },
    sound: { reset: prior(0.3, 0.4) },
  };
}

/** A take's example for each step. */
export function examplesOf(evidence: Evidence, classes: Uint8Array): Example[] {
  return stepFeatures(evidence, classes).map((features, step) => ({
    features,
    given: Array.from(classes, (given) => (given < step ? -1 : Number(given > step))),
  }));
}

export function fitCombiners(byTake: readonly Example[][], stepCount: number): Combiner[] {
  return Array.from({ length: stepCount }, (_, step) =>
    fitCombiner(
      byTake.map((examples) => examples[step]),
      {
        candidates: 1,
        sets: SOURCE_SETS,
        priors: priorsFor(step === 0),
        deviation: 0.4,
        errorRate: ERROR_RATE,
      },
    ),
  );
}

/** The probability of each class at each juncture. */
export function combineSteps(
  combiners: readonly Combiner[],
  steps: readonly Features[],
  junctureCount: number,
  without: readonly string[] = [],
): number[][] {
  const posteriors = Array.from({ length: junctureCount }, () => [1]);
  combiners.forEach((combiner, step) =>
    combine(combiner, withoutSources(steps[step], without), junctureCount, 1).forEach(
      ([stays, goesOn], index) => {
        posteriors[index].push(posteriors[index][step] * goesOn);
        posteriors[index][step] *= stays;
      },
    ),
  );
  return posteriors;
}

/** For each step. With `classes`, the given labels of the other junctures count too; a juncture's own never does. */
export function stepFeatures(evidence: Evidence, classes?: Uint8Array): Features[] {
  const { take, text, lengthening, lattice, byCrf, byNetwork = byCrf, heard } = evidence;
  const { syllables } = take.speech;
  const inner = (valueAt: (index: number) => number | boolean): number[] =>
    column(syllables, (_syllable, index) => index < syllables.length - 1 && valueAt(index));
  const shared = {
    bias: column(syllables, () => 1),
    pause: inner((index) => pauseStrength(take.speech, index)),
    punctuation: inner((index) => isStop(syllables[index].punctuation)),
    wordEdge: inner((index) => edgeStrength(text, index)),
    lengthening: inner((index) => lengthening.whole[index] + lengthening.last[index]),
  };
  const logitsOf = (posteriors: readonly number[], step: number): number[] =>
    column(syllables, (_syllable, index) => stepLogit(posteriors, lattice.classCount, index, step));
  const [cuts, anyBreak] = [classes && cutLogOdds(lattice, classes), logitsOf(byCrf, 0)];
  const cut = cuts && inner((index) => limited(cuts[index]) - anyBreak[index]);

  return Array.from({ length: lattice.classCount - 1 }, (_, step) => {
    const crf = logitsOf(byCrf, step);
    const network = logitsOf(byNetwork, step).map((logit, index) => logit - crf[index]);
    const own = { text: { ...shared, crf, network }, ...heard };
    if (!classes || !cut) return own;
    const [before, after] = [1, -1].map((direction) => distancesToBreaks(classes, step, direction));
    const neighbours = {
      cut,
      since: inner((index) => Math.sqrt(before[index]) - 2),
      until: inner((index) => Math.sqrt(after[index]) - 2),
      justAfter: inner((index) => before[index] <= 2),
      justBefore: inner((index) => after[index] <= 2),
    };
    return { ...own, neighbours };
  });
}

/** The log odds of a class above a step, given that it is not below. */
function stepLogit(posteriors: readonly number[], classCount: number, index: number, step: number): number {
  let above = 1e-30;
  for (let label = step + 1; label < classCount; label++) above += posteriors[index * classCount + label];
  return limited(Math.log(above / (posteriors[index * classCount + step] + 1e-30)));
}

function limited(logit: number): number {
  return clamp(logit, -MAX_LOGIT, MAX_LOGIT);
}

/** How many syllables away the nearest break above a step is. A `direction` of 1 sweeps forwards, and so looks back. */
function distancesToBreaks(classes: Uint8Array, step: number, direction: number): number[] {
  const distances = new Array<number>(classes.length).fill(0);
  let distance = 1;
  for (let index = direction > 0 ? 0 : classes.length - 2; index in distances; index += direction) {
    distances[index] = distance;
    distance = classes[index] > step ? 1 : Math.min(FAR_SYLLABLES, distance + 1);
  }
  return distances;
}
