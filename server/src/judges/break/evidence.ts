// What each source says about a take's junctures, as log odds of each step from one level to the next.
import { clamp } from '../../base/numbers';
import { type Crf, latticeOf } from '../../models/classifiers/segment-crf';
import { cutLogOdds, type Lattice, marginalsOf } from '../../models/classifiers/segment-lattice';
import type { Reading } from './reading';

const MAX_LOGIT = 12;
const FAR_SYLLABLES = 16;

/** The sequence model's view of a take, which the other sources build on. */
export interface FirstPass {
  readonly reading: Reading;
  readonly stepCount: number;
  readonly lattice: Lattice;
  /** For each juncture, the probability of each class. */
  readonly shares: readonly number[];
  /** For each juncture, the log odds of each step. */
  readonly sequence: Float32Array;
}

export interface Evidence {
  readonly pass: FirstPass;
  /** The network's log odds, where the corpus was large enough for one. */
  readonly network?: Float32Array;
  /** For each step, how the files around this one lean. */
  readonly leans: readonly (readonly number[])[];
  readonly sound?: Float32Array;
  /** Only the judge has these. */
  readonly neighbours?: Neighbours;
}

/** What the given labels of the other junctures say of each one. Its own label never reaches its own entries. */
export interface Neighbours {
  /** The sequence model's log odds of any break, once the others are fixed. */
  readonly cuts: readonly number[];
  /** For each juncture and step, how many syllables away the nearest break above that step is. */
  readonly before: Uint8Array;
  readonly after: Uint8Array;
}

export function firstPass(crf: Crf, reading: Reading): FirstPass {
  const lattice = latticeOf(crf, reading.chain);
  const shares = marginalsOf(lattice).places;
  return {
    reading,
    stepCount: crf.classCount - 1,
    lattice,
    shares,
    sequence: stepLogits(shares, crf.classCount),
  };
}

/** From class probabilities: the log odds of a class above each step, given that it is not below. */
export function stepLogits(shares: ArrayLike<number>, classCount: number): Float32Array {
  const logits = new Float32Array((shares.length / classCount) * (classCount - 1));
  for (let index = 0; index * classCount < shares.length; index++) {
    let above = 0;
    for (let step = classCount - 2; step >= 0; step--) {
      above += shares[index * classCount + step + 1];
      const odds = (above + 1e-30) / (shares[index * classCount + step] + 1e-30);
      logits[index * (classCount - 1) + step] = limited(Math.log(odds));
    }
  }
  return logits;
}

export function neighboursOf({ lattice, stepCount }: FirstPass, classes: Uint8Array): Neighbours {
  const [before, after] = [1, -1].map((direction) => distancesToBreaks(classes, stepCount, direction));
  return { cuts: cutLogOdds(lattice, classes).map(limited), before, after };
}

function limited(logit: number): number {
  return clamp(logit, -MAX_LOGIT, MAX_LOGIT);
}

function distancesToBreaks(classes: Uint8Array, stepCount: number, direction: number): Uint8Array {
  const distances = new Uint8Array(classes.length * stepCount);
  for (let step = 0; step < stepCount; step++) {
    let distance = 1;
    for (
      let index = direction > 0 ? 0 : classes.length - 2;
      index >= 0 && index < classes.length;
      index += direction
    ) {
      distances[index * stepCount + step] = distance;
      distance = classes[index] > step ? 1 : Math.min(FAR_SYLLABLES, distance + 1);
    }
  }
  return distances;
}
