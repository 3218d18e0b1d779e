// A semi-Markov conditional random field (Sarawagi and Cohen 2004) over ordered classes, trained by AdaGrad.
// A feature has a weight for each step from one class to the next, so what it learns of a class also serves those above.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { clamp, zeros } from '../../base/numbers';
import { Random } from '../../base/random';
import { finiteFloats } from '../network/network';
import { type Lattice, LONG_SEGMENT, marginalsOf } from './segment-lattice';
import type { SparseRows } from './vocabulary';

/** The features of a sequence. */
export interface Chain {
  readonly length: number;
  /** A row for each place. */
  readonly places: SparseRows;
  /** For each place, a row for each of the LONG_SEGMENT segments that end there, shortest first. */
  readonly segments: SparseRows;
  /** Measurements at each place, of about unit size. */
  readonly values: Float32Array;
}

interface LabelledChain {
  readonly chain: Chain;
  readonly classes: Uint8Array;
}

export interface CrfShape {
  readonly classCount: number;
  readonly placeFeatureCount: number;
  readonly segmentFeatureCount: number;
  readonly valueCount: number;
}

/** A stored model has its features' weights at a byte each, in steps of 1 / STEPS_PER_UNIT. */
export interface Crf<Weights = Float32Array | Int8Array> {
  readonly classCount: number;
  readonly placeWeights: Weights;
  readonly segmentWeights: Weights;
  readonly valueWeights: Float32Array;
}

export const crfSchema: v.GenericSchema<unknown, Crf<Int8Array>> = v.object({
  classCount: v.pipe(v.number(), v.integer(), v.minValue(2)),
  placeWeights: v.instance(Int8Array),
  segmentWeights: v.instance(Int8Array),
  valueWeights: finiteFloats,
});

export interface CrfOptions {
  readonly epochs: number;
  readonly rate: number;
  /** AdaGrad's first accumulator. The larger it is, the less a rare feature learns. */
  readonly inertia: number;
}

const STEPS_PER_UNIT = 64;
/** A long recording is learnt in pieces of about this many places, so that it makes many small steps. */
const PIECE_LENGTH = 24;
const NEGLIGIBLE_GRADIENT = 2e-2;

export function trainCrf(
  chains: readonly LabelledChain[],
  shape: CrfShape,
  options: CrfOptions,
  cancellation: Cancellation,
): Crf<Int8Array> {
  const learner = new Learner(shape, options);
  const pieces = chains.flatMap(piecesOf);
  const random = new Random(1);
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    for (const piece of random.shuffle(pieces)) {
      cancellation.check();
      learner.learn(piece);
    }
  }
  const { classCount, placeWeights, segmentWeights, valueWeights } = learner.crf;
  return {
    classCount,
    placeWeights: toBytes(placeWeights),
    segmentWeights: toBytes(segmentWeights),
    valueWeights,
  };
}

function toBytes(weights: Float32Array): Int8Array {
  const bytes = new Int8Array(weights.length);
  for (let at = 0; at < bytes.length; at++)
    bytes[at] = clamp(Math.round(weights[at] * STEPS_PER_UNIT), -127, 127);
  return bytes;
}

/** The mean of models of one shape. */
export function averageCrfs(models: readonly Crf<Int8Array>[]): Crf<Int8Array> {
  const meanAt = (part: Exclude<keyof Crf, 'classCount'>, at: number): number =>
    models.reduce((total, model) => total + model[part][at], 0) / models.length;
  const [first] = models;
  if (models.length === 1) return first;
  return {
    classCount: first.classCount,
    placeWeights: first.placeWeights.map((_weight, at) => Math.round(meanAt('placeWeights', at))),
    segmentWeights: first.segmentWeights.map((_weight, at) => Math.round(meanAt('segmentWeights', at))),
    valueWeights: first.valueWeights.map((_weight, at) => meanAt('valueWeights', at)),
  };
}

export function hasShape(crf: Crf, shape: CrfShape): boolean {
  const steps = shape.classCount - 1;
  return (
    crf.classCount === shape.classCount &&
    crf.placeWeights.length === shape.placeFeatureCount * steps &&
    crf.segmentWeights.length === shape.segmentFeatureCount &&
    crf.valueWeights.length === shape.valueCount * steps
  );
}

/** Scores the places `from` up to `to` of a chain. */
export function latticeOf(crf: Crf, chain: Chain, from = 0, to = chain.length): Lattice {
  const { classCount, placeWeights, segmentWeights, valueWeights } = crf;
  const [steps, valueCount] = [classCount - 1, chain.values.length / chain.length];
  const unit = placeWeights instanceof Int8Array ? 1 / STEPS_PER_UNIT : 1;
  const places = zeros((to - from) * classCount);
  const segments = zeros((to - from) * LONG_SEGMENT);
  for (let place = from; place < to; place++) {
    const row = (place - from) * classCount + 1;
    for (let step = 0; step < steps; step++) {
      let score = unit * sumRow(placeWeights, chain.places, place, steps, step);
      for (let value = 0; value < valueCount; value++)
        score += chain.values[place * valueCount + value] * valueWeights[value * steps + step];
      places[row + step] = places[row + step - 1] + score;
    }
    for (let open = 0; open < LONG_SEGMENT && open <= place - from; open++) {
      segments[(place - from) * LONG_SEGMENT + open] =
        unit * sumRow(segmentWeights, chain.segments, place * LONG_SEGMENT + open, 1, 0);
    }
  }
  return { length: to - from, classCount, places, segments };
}

function sumRow(
  weights: Crf['placeWeights'],
  { starts, ids }: SparseRows,
  row: number,
  stride: number,
  offset: number,
): number {
  let total = 0;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++)
    total += weights[ids[at] * stride + offset];
  return total;
}

interface Piece extends LabelledChain {
  readonly from: number;
  readonly to: number;
}

/** Cuts only where a segment ends, so each piece is a whole problem. */
function piecesOf({ chain, classes }: LabelledChain): Piece[] {
  const pieces: Piece[] = [];
  for (let [from, to] = [0, 1]; to <= chain.length; to++) {
    const canCut = to - from >= PIECE_LENGTH && chain.length - to >= PIECE_LENGTH / 2 && classes[to - 1] > 0;
    if (!canCut && to < chain.length) continue;
    pieces.push({ chain, classes, from, to });
    from = to;
  }
  return pieces;
}

/** Weights, and the sums of their squared gradients. */
class Table {
  readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly rate: number;

  constructor(size: number, { rate, inertia }: CrfOptions) {
    this.weights = new Float32Array(size);
    this.squares = new Float32Array(size).fill(inertia);
    this.rate = rate;
  }

  descend(slot: number, gradient: number): void {
    this.weights[slot] -= (this.rate * gradient) / Math.sqrt((this.squares[slot] += gradient * gradient));
  }

  descendRow(
    { starts, ids }: SparseRows,
    row: number,
    stride: number,
    offset: number,
    gradient: number,
  ): void {
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      this.descend(ids[at] * stride + offset, gradient);
  }
}

class Learner {
  readonly crf: Crf<Float32Array>;
  private readonly places: Table;
  private readonly segments: Table;
  private readonly values: Table;

  constructor(
    private readonly shape: CrfShape,
    options: CrfOptions,
  ) {
    const steps = shape.classCount - 1;
    this.places = new Table(shape.placeFeatureCount * steps, options);
    this.segments = new Table(shape.segmentFeatureCount, options);
    this.values = new Table(shape.valueCount * steps, options);
    this.crf = {
      classCount: shape.classCount,
      placeWeights: this.places.weights,
      segmentWeights: this.segments.weights,
      valueWeights: this.values.weights,
    };
  }

  learn({ chain, classes, from, to }: Piece): void {
    const { classCount, valueCount } = this.shape;
    const steps = classCount - 1;
    const expected = marginalsOf(latticeOf(this.crf, chain, from, to));
    let open = 0;
    for (let place = from; place < to; place++) {
      const given = classes[place];
      let gradient = 0;
      for (let step = steps - 1; step >= 0; step--) {
        gradient += expected.places[(place - from) * classCount + step + 1] - (given === step + 1 ? 1 : 0);
        if (Math.abs(gradient) < NEGLIGIBLE_GRADIENT) continue;
        this.places.descendRow(chain.places, place, steps, step, gradient);
        for (let value = 0; value < valueCount; value++)
          this.values.descend(value * steps + step, gradient * chain.values[place * valueCount + value]);
      }
      const ends = given > 0 || place === to - 1;
      for (let size = 0; size < LONG_SEGMENT; size++) {
        gradient = expected.segments[(place - from) * LONG_SEGMENT + size] - (ends && size === open ? 1 : 0);
        if (Math.abs(gradient) >= NEGLIGIBLE_GRADIENT)
          this.segments.descendRow(chain.segments, place * LONG_SEGMENT + size, 1, 0, gradient);
      }
      open = ends ? 0 : Math.min(open + 1, LONG_SEGMENT - 1);
    }
  }
}
