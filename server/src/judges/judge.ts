// What the service asks of a judge. Most judges get all of it from `classifier.ts`.
import type { GenericSchema } from 'valibot';
import type { Cancellation } from '../base/cancel';
import { UserError } from '../base/errors';
import type { Table } from '../base/table';
import type { TimeRange } from '../base/units';
import type { ItemRef } from '../prosody/speech';
import type { Take } from '../prosody/take';
import type { GridChange } from '../protocol/grid-change';

/** A judge's line in the registry: what can be said of it without loading it. */
export interface JudgeInfo<Name extends string = string> {
  /** Its rule is `suspect-<name>`, and its commands are `intona train <name>` and so on. */
  readonly name: Name;
  /** For menus: "Breaks". */
  readonly title: string;
  /** The rule's help: why a label is flagged, and what the fix does. */
  readonly why: string;
  readonly fix: string;
  /** Shown when the corpus has nothing for it: "No file marks prosodic breaks". */
  readonly unused: string;
  /** Whether it has a Labeller. */
  readonly predicts: boolean;
  /** Whether `train` can give the paper's plain CDM instead. */
  readonly hasPlainCdm?: boolean;
  /** Whether its subjects are tiers, which `--tier` chooses among. */
  readonly isPerTier?: boolean;
  /** A predicted label as hovers show it: "tone 3". */
  describe?(label: string): string;
  load(): Promise<{ judge: Judge; labeller?: Labeller }>;
}

/** Groups of takes. No take of one group is in another. */
export type Folds = readonly (readonly Take[])[];

/** The subjects of a take that has the one kind of label that its judge knows. */
export const SOLE_SUBJECT: readonly string[] = [''];

export interface Training {
  /** One of `subjectsOf`. */
  readonly subject: string;
  readonly cancellation: Cancellation;
}

/**
 * Finds suspect labels of one kind. A `Model` serves all the folds of one subject. It is plain data (objects, arrays,
 * Maps and typed arrays), because it is cached and crosses threads.
 */
export interface Judge<Model = unknown> {
  /** The least suspicion that is shown by default. */
  readonly threshold: number;
  /** In place of `threshold`, for a take or a model that calls for another. */
  thresholdFor?(take: Take, model: Model): number | undefined;
  /** What a take has to judge, each with models of its own: nothing, SOLE_SUBJECT, or the names of tiers. */
  subjectsOf(take: Take): readonly string[];
  /** `folds[k]` holds the takes that must never inform the assessment of fold k. Some folds may be empty. */
  train(folds: Folds, training: Training): Trained<Model> | NotEnoughEvidence;
  /** Every label that can be judged. The take may be a stretch of a long recording, so the cost must follow its length. */
  assess(model: Model, take: Take, fold: number): Assessment[];
}

export interface Trained<Model> {
  readonly model: Model;
  /** The held-out score in a few words: "F1 94.1 on 12,000 junctures". */
  readonly summary: string;
  /** The judge's `assess` with this model, but quicker for the training takes, which have been measured already. */
  readonly assess?: (take: Take, fold: number) => Assessment[];
}

export interface NotEnoughEvidence {
  /** What is missing: "300 toned syllables with audio are needed, and there are 41". */
  readonly missing: string;
}

/** For commands, which cannot go on without a model. */
export function required<T extends object>(trained: T | NotEnoughEvidence): T {
  if ('missing' in trained) throw new UserError(`Not enough evidence: ${trained.missing}.`);
  return trained;
}

/** Its times are the finding's. Its item is the label that holds, or would hold, the mark. */
export interface Assessment extends TimeRange, ItemRef {
  readonly given: string;
  /** The likeliest other label. */
  readonly suggested: string;
  /** The probability that the given label is wrong. */
  readonly suspicion: number;
  /** The evidence is too thin to go by: the label is never shown unasked, and ranks after all others. */
  readonly abstains?: boolean;
  /** What the model expects without seeing the given label, for hovers and inlay hints. */
  readonly predicted?: { readonly label: string; readonly probability: number };
  /** Called only for the labels that are shown. */
  explain(): Explanation;
}

export interface Explanation {
  /** The evidence in plain words, milliseconds and semitones. */
  readonly reason: string;
  /** Names a fault that may recur, in words that every case of it shares: "final vowels run into silence". */
  readonly habit?: string;
  readonly fix?: { readonly title: string; readonly changes: readonly GridChange[] };
  /** The F0 that the model expects under the given and the suggested label, to draw under the observed F0. */
  readonly patterns?: { readonly given: readonly PitchPoint[]; readonly suggested: readonly PitchPoint[] };
  /** Clear cases of each from elsewhere in the corpus, to listen to. */
  readonly examples?: Record<'given' | 'suggested', readonly (TimeRange & { readonly path: string })[]>;
}

export interface PitchPoint {
  readonly time: number;
  readonly hz: number;
}

/** Predicts labels of one kind, for `train`, `predict`, `evaluate`, confusion charts and drafts. */
export interface Labeller<Model = unknown> {
  /** Checks a model that was read from a file. */
  readonly schema: GenericSchema<unknown, Model>;
  /** Gives a model of file format version 1 today's shape, which `schema` then checks. */
  fromVersion1?(stored: never): unknown;
  /** Throws a UserError that says what is missing when the takes are too few, as do `evaluate` and `confusions`. */
  train(takes: readonly Take[], training: Training & TrainOptions): Model;
  /** Never reads the labels that it predicts. */
  predict(model: Model, take: Take): Prediction[];
  /** How a take writes its labels. A judge of tiers needs none: its drafts go on its subject. */
  writingOf?(take: Take): Writing | undefined;
  /** A take's predictions as the labelled files would write them. Old model files have no notation. */
  draft(model: Model, take: Take, predictions: readonly Prediction[], notation?: Notation): DraftLabel[];
  evaluate(folds: Folds, training: Training): Table[];
  confusions(folds: Folds, training: Training): HeldOut[];
}

export interface TrainOptions {
  /** Train the paper's plain CDM with this focus, in place of the combined model. */
  readonly focus?: 'phone' | 'tone' | 'position';
}

export interface Prediction extends TimeRange {
  readonly label: string;
  readonly probability: number;
}

export interface Writing {
  /** The judge's own name for how the labels stand on the tiers: "points", say. */
  readonly form: string;
  readonly tiers: readonly number[];
}

/** The Writing of most labelled files, with each tier's name and commonest labels. */
export interface Notation {
  readonly form: string;
  readonly tiers: readonly { readonly name: string; readonly labels: readonly string[] }[];
}

/** The whole label that an interval, or a point if it has no length, would get. */
export interface DraftLabel extends Prediction {
  /** One of the take's tiers or, for one that may be lacking, its name without a speaker. */
  readonly tier: number | string;
  /** Whether someone has labelled this place already. */
  readonly isLabelled?: boolean;
}

/** What one model made of labels that it never saw. The classes of its outcomes are indices into `labels`. */
export interface HeldOut {
  readonly title: string;
  readonly labels: readonly string[];
  readonly outcomes: readonly (TimeRange & { take: Take; given: number; predicted: number })[];
}
