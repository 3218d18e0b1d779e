import type { Cancellation } from '../../base/cancel';
import { groupBy, tally } from '../../base/collections';
import {
  OCCUPANCY_AT,
  PITCH_AT,
  PRESENT_COUNTS_AT,
  STATES_PER_SEGMENT,
  STATIC_CEPSTRA,
} from '../../kernels/assembly/shared/cdm-layout';
import type { ToneInventory } from '../../languages/language';
import { CODE_WIDTH, ContextCoder, FACTORS, MAX_PHONES, PAUSE_PHONE, PHONE, type Utterance } from './context';
import { estimateStates, type Moments, momentsOf, smoothDownTrees, varianceFloors } from './estimate';
import { growForest, type Grown, type Limits } from './grow';
import {
  type CdmModel,
  type Focus,
  type Inventories,
  rootClassCount,
  rootClassOf,
  type States,
  type StreamWeights,
} from './model';
import { type PhoneProfile, questionsFor } from './questions';
import { Splitter } from './splitter';
import { type Group, type Pass, Statistics } from './statistics';

export interface Recipe extends Limits {
  readonly focus: Focus;
  readonly tones: ToneInventory;
  /** With a spectrum weight above 0, every utterance needs cepstra. */
  readonly weights: StreamWeights;
  /** The fewest segments in a leaf. Frames of one segment are too alike to count as separate evidence. */
  readonly minSegments: number;
  /** Each state is smoothed with this many frames of the global distribution. */
  readonly priorFrames: number;
  /** Each node of a tree is smoothed with this many frames of its parent's distribution. */
  readonly parentFrames: number;
  /** How far embedded training may move a labelled boundary. */
  readonly slackFrames: number;
  readonly method: Pass['method'];
  /** One entry for each time that the states are untied and clustered: the number of passes that follow. */
  readonly passes: readonly number[];
}

/** Told the training data's log-likelihood before each M-step. */
type PassListener = (logLikelihood: number) => void;

/**
 * Trains one model on each subset of the utterances (given as indices). All subsets grow their first trees from one
 * table of flat-start statistics, and nothing of an utterance outside a subset shapes that subset's model.
 */
export function trainModels(
  utterances: readonly Utterance[],
  subsets: readonly (readonly number[])[],
  recipe: Recipe,
  cancellation: Cancellation,
  onPass?: PassListener,
): CdmModel[] {
  const statistics = new Statistics(
    utterances,
    recipe.weights.spectrum > 0,
    recipe.slackFrames,
    cancellation,
  );
  statistics.startFlat();
  // Re-estimation overwrites the table, so every subset reads the flat start before any goes on.
  const trainers = subsets.map((subset) => new Trainer(utterances, subset, statistics, recipe, cancellation));
  return trainers.map((trainer) => trainer.refine(onPass));
}

class Trainer {
  private readonly inventories: Inventories;
  /** For each factor, its value in every segment of the subset. */
  private readonly values: Uint8Array[];
  private readonly classes: Int32Array[];
  private readonly everything: Group[];
  private readonly global: Moments;
  private readonly questions: ReturnType<typeof questionsFor>;
  private grown: Grown;
  private states: States;

  constructor(
    utterances: readonly Utterance[],
    private readonly subset: readonly number[],
    private readonly statistics: Statistics,
    private readonly recipe: Recipe,
    private readonly cancellation: Cancellation,
  ) {
    const phones = commonestPhones(subset.map((utterance) => utterances[utterance]));
    this.inventories = { focus: recipe.focus, phones, tones: recipe.tones.names };
    this.values = FACTORS.map(() => new Uint8Array(statistics.segmentCount));
    const classes = Array.from({ length: rootClassCount(this.inventories) }, (): number[] => []);
    const [coder, code] = [new ContextCoder(phones), new Uint8Array(CODE_WIDTH)];
    for (const utterance of subset) {
      utterances[utterance].segments.forEach((context, index) => {
        const segment = statistics.firstSegments[utterance] + index;
        classes[rootClassOf(this.inventories, coder.encode(context, code))].push(segment);
        for (let factor = 0; factor < FACTORS.length; factor++) this.values[factor][segment] = code[factor];
      });
    }
    this.classes = classes.map((segments) => Int32Array.from(segments));
    this.everything = everyStateOf(Int32Array.from(classes.flat()).sort());
    this.global = momentsOf(statistics.pool(...this.everything));
    this.questions = questionsFor(this.phoneProfiles(), recipe.tones);
    this.grown = this.cluster();
    this.states = this.estimate();
  }

  refine(onPass?: PassListener): CdmModel {
    const { weights, method, passes } = this.recipe;
    passes.forEach((passCount, round) => {
      if (round > 0) {
        this.grown = this.cluster();
        this.states = this.estimate();
      }
      const tiedStates = this.tiedStates();
      for (let pass = 0; pass < passCount; pass++) {
        const logLikelihood = this.statistics.reestimate(this.subset, {
          states: this.states,
          weights,
          tiedStates,
          method,
        });
        onPass?.(logLikelihood);
        this.states = this.estimate();
      }
    });
    return { ...this.inventories, weights, ...this.grown.forest, ...this.states };
  }

  private cluster(): Grown {
    const { statistics, recipe, values, questions } = this;
    return statistics.engine.within(() => {
      const splitter = new Splitter(statistics, {
        ...recipe,
        values,
        questions,
        floors: varianceFloors(this.global),
      });
      return growForest(splitter, recipe.focus, this.classes, recipe, this.cancellation);
    });
  }

  private estimate(): States {
    const pools = [...this.everything, ...this.grown.leaves].map((group) => this.statistics.pool(group));
    smoothDownTrees(this.grown.forest, pools, this.recipe.parentFrames);
    return estimateStates(pools, this.global, this.recipe.priorFrames);
  }

  private tiedStates(): Int32Array {
    const tied = new Int32Array(this.statistics.segmentCount * STATES_PER_SEGMENT);
    this.grown.leaves.forEach(({ state, segments }, leaf) => {
      for (const segment of segments) tied[segment * STATES_PER_SEGMENT + state] = STATES_PER_SEGMENT + leaf;
    });
    return tied;
  }

  /** Each state's mean cepstra and voicing. A phone with no segments, such as a pause that is left out, is silent. */
  private phoneProfiles(): PhoneProfile[] {
    const byPhone = groupBy(this.everything[0].segments, (segment) => this.values[PHONE][segment]);
    return this.inventories.phones.map((_phone, index) => ({
      code: index + 1,
      features: everyStateOf(Int32Array.from(byPhone.get(index + 1) ?? [])).flatMap((group) => {
        const pool = this.statistics.pool(group);
        const { means } = momentsOf(pool, this.global, this.recipe.priorFrames);
        const voicing = pool[PRESENT_COUNTS_AT] / Math.max(1, pool[OCCUPANCY_AT]);
        return [...means.subarray(0, STATIC_CEPSTRA), means[PITCH_AT], VOICING_IN_DEVIATIONS * voicing];
      }),
    }));
  }
}

/** When phones are clustered, being voiced or not counts as much as this many deviations of one cepstrum. */
const VOICING_IN_DEVIATIONS = 3;

function everyStateOf(segments: Int32Array): Group[] {
  return Array.from({ length: STATES_PER_SEGMENT }, (_, state) => ({ state, segments }));
}

function commonestPhones(utterances: readonly Utterance[]): string[] {
  const counts = tally(utterances.flatMap(({ segments }) => segments.map(({ phone }) => phone)));
  counts.set(PAUSE_PHONE, Infinity);
  const byFrequency = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  return byFrequency.slice(0, MAX_PHONES).map(([phone]) => phone);
}
