// What each source says about a take's junctures, as log odds of each step from one level to the next.
import { clamp } from '../../base/numbers';
import { conditionalsOf, type Lattice } from '../../models/classifiers/segment-lattice';
import type { Reading } from './reading';

const MAX_LOGIT = 12;

export interface Evidence {
  readonly reading: Reading;
  readonly stepCount: number;
  /** For each juncture and step, the sequence model's log odds. */
  readonly sequence: Float32Array;
  /** The network's, where the corpus was large enough for one. */
  readonly network?: Float32Array;
  /** For each step, how the files around this one lean. */
  readonly leans: readonly (readonly number[])[];
  readonly sound?: Float32Array;
  /** What the given labels of the other junctures say of a step. Only the judge has it. */
  readonly neighbours?: (index: number, step: number) => number[];
}

/** From class probabilities: the log odds of a class above each step, given that it is not below. */
export function stepLogits(shares: ArrayLike<number>, classCount: number): Float32Array {
  const logits = new Float32Array((shares.length / classCount) * (classCount - 1));
  for (let index = 0; index * classCount < shares.length; index++) {
    let above = 0;
    for (let step = classCount - 2; step >= 0; step--) {
      above += shares[index * classCount + step + 1];
      const odds = (above + 1e-30) / (shares[index * classCount + step] + 1e-30);
      logits[index * (classCount - 1) + step] = clamp(Math.log(odds), -MAX_LOGIT, MAX_LOGIT);
    }
  }
  return logits;
}

/** A juncture's own label never reaches its own row. */
export function neighboursOf(
  lattice: Lattice,
  sequence: Float32Array,
  classes: Uint8Array,
): Evidence['neighbours'] {
  const stepCount = lattice.classCount - 1;
  const conditional = stepLogits(conditionalsOf(lattice, classes), lattice.classCount);
  const [before, after] = [1, -1].map((direction) => distancesToBreaks(classes, stepCount, direction));
  return (index, step) => {
    const at = index * stepCount + step;
    if (index === classes.length - 1) return [0, 0, 0, 0, 0];
    const gain = conditional[index * stepCount] - sequence[index * stepCount];
    return [
      gain,
      Math.log(before[at] / 4),
      Math.log(after[at] / 4),
      Number(before[at] <= 2),
      Number(after[at] <= 2),
    ];
  };
}

/** For each juncture and step, how many syllables away the nearest break above that step is, up to 16. */
function distancesToBreaks(classes: Uint8Array, stepCount: number, direction: number): Uint8Array {
  const distances = new Uint8Array(classes.length * stepCount);
  for (let step = 0; step < stepCount; step++) {
    let distance = 1;
    for (
      let index = direction > 0 ? 0 : classes.length - 2;
      classes[index] !== undefined;
      index += direction
    ) {
      distances[index * stepCount + step] = distance;
      distance = classes[index] > step ? 1 : Math.min(16, distance + 1);
    }
  }
  return distances;
}
