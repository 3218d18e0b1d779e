import {
  FRAME_WIDTH,
  OCCUPANCY_AT,
  PITCH_AT,
  SPECTRUM_DIMENSIONS,
} from '../../kernels/assembly/shared/cdm-layout';
import { MAX_PHONES } from './context';
import { DOUBLE_BYTES } from './engine';
import type { Question, StreamWeights } from './model';
import { type Group, POOL_BYTES, type Statistics } from './statistics';

export interface Split {
  readonly question: Question;
  /** In log-likelihood. */
  readonly gain: number;
}

interface SplitSettings {
  /** For each factor, its value in every segment. */
  readonly values: readonly Uint8Array[];
  readonly questions: readonly (readonly Question[])[];
  readonly floors: Float64Array;
  readonly weights: StreamWeights;
  /** The fewest segments that a child may have. */
  readonly minSegments: number;
}

/** Finds a node's best question. It keeps memory in the engine, so make it inside `Engine.within`. */
export class Splitter {
  private readonly scoring: number;
  private readonly factors: { values: number; questions: number; valueCount: number }[];

  constructor(
    private readonly statistics: Statistics,
    private readonly settings: SplitSettings,
  ) {
    const { engine } = statistics;
    const scoring = new Float32Array(2 * FRAME_WIDTH);
    scoring.set(settings.floors);
    scoring.fill(settings.weights.spectrum, FRAME_WIDTH, FRAME_WIDTH + SPECTRUM_DIMENSIONS);
    scoring.set(settings.weights.pitch, FRAME_WIDTH + PITCH_AT);
    this.scoring = engine.copyIn(scoring);
    this.factors = settings.questions.map((questions, factor) => {
      const asked = Uint8Array.from(questions.flatMap(({ values }) => [values.length, ...values]));
      const highest = (values: Uint8Array): number => values.reduce((a, b) => Math.max(a, b), 0);
      return {
        values: engine.copyIn(settings.values[factor]),
        questions: engine.copyIn(asked),
        valueCount: Math.max(highest(asked), highest(settings.values[factor])) + 1,
      };
    });
  }

  /** Undefined if no question about `factors` gains anything. */
  bestSplit({ state, segments }: Group, factors: readonly number[]): Split | undefined {
    const { minSegments, questions } = this.settings;
    if (segments.length < 2 * minSegments) return undefined;
    const { engine } = this.statistics;
    const rows = this.statistics.rowsOf(state);
    return engine.within(() => {
      const [members, parent] = [engine.copyIn(segments), engine.reserve(POOL_BYTES)];
      engine.exports.sumRows(rows, members, segments.length, parent);
      let best: Split | undefined;
      for (const factor of factors) {
        const { values, questions: asked, valueCount } = this.factors[factor];
        const count = questions[factor].length;
        const [buckets, gains] = [
          engine.reserve(valueCount * POOL_BYTES),
          engine.reserve(count * DOUBLE_BYTES),
        ];
        engine.exports.fillBuckets(rows, members, segments.length, values, buckets);
        engine.exports.scoreQuestions(buckets, parent, asked, count, this.scoring, minSegments, gains);
        engine.doubles(gains, count).forEach((gain, index) => {
          if (gain > (best?.gain ?? 0)) best = { question: questions[factor][index], gain };
        });
        engine.release(buckets);
      }
      return best;
    });
  }

  /** The groups that answer yes and no. */
  divide({ state, segments }: Group, question: Question): [Group, Group] {
    const values = this.settings.values[question.factor];
    const isAsked = new Uint8Array(MAX_PHONES + 1);
    for (const value of question.values) isAsked[value] = 1;
    const [yes, no]: number[][] = [[], []];
    for (const segment of segments) (isAsked[values[segment]] ? yes : no).push(segment);
    return [
      { state, segments: new Int32Array(yes) },
      { state, segments: new Int32Array(no) },
    ];
  }

  /** The gain that pays for one more state's parameters, by minimum description length. */
  descriptionCost(root: Group): number {
    const { spectrum, pitch } = this.settings.weights;
    const parameters =
      2 * SPECTRUM_DIMENSIONS * spectrum + pitch.reduce((total, weight) => total + 3 * weight, 0);
    return 0.5 * parameters * Math.log(Math.max(1, this.statistics.pool(root)[OCCUPANCY_AT]));
  }
}
