import type { GenericSchema } from 'valibot';
import type { Cancellation } from '../base/cancel';
import type { Table } from '../base/table';
import type { TimeRange } from '../base/units';
import type { ItemRef } from '../prosody/speech';
import type { Take } from '../prosody/take';
import type { GridChange } from '../protocol/grid-change';

/**
 * Finds suspect labels of one kind. A `Panel` holds one model for each fold of the corpus, as plain data
 * (objects, arrays, Maps and typed arrays), because it is cached and crosses threads.
 */
export interface Judge<Panel = unknown> {
  /** The least suspicion that is shown by default. */
  readonly threshold: number;
  /** Whether a take has what this judge needs. Other takes are neither trained on nor judged. */
  accepts(take: Take): boolean;
  /** `folds[k]` holds the takes that the panel's k-th model must never see. Some folds may be empty. */
  train(folds: readonly (readonly Take[])[], cancellation: Cancellation): Trained<Panel> | NotEnoughEvidence;
  /** A verdict on every label that can be judged, by the model that left `fold` out. Takes milliseconds. */
  judge(panel: Panel, take: Take, fold: number): Verdict[];
}

export interface Trained<Panel> {
  readonly panel: Panel;
  /** The held-out score in a few words: "F1 94.1 on 12,000 junctures". */
  readonly summary: string;
}

export interface NotEnoughEvidence {
  /** What is missing: "300 toned syllables with audio are needed, and there are 41". */
  readonly missing: string;
}

/** Its times are the finding's. Its item is the label that holds, or would hold, the mark. */
export interface Verdict extends TimeRange, ItemRef {
  readonly given: string;
  /** The likeliest other label. */
  readonly suggested: string;
  /** The probability that the given label is wrong. */
  readonly suspicion: number;
  /** What the model expects without seeing the given label, for hovers and inlay hints. */
  readonly predicted?: { readonly label: string; readonly probability: number };
  /** Called only for the verdicts that are shown. */
  explain(): Explanation;
}

export interface Explanation {
  /** The evidence in plain words, milliseconds and semitones. */
  readonly reason: string;
  readonly fix?: { readonly title: string; readonly changes: readonly GridChange[] };
  /** The F0 that the model expects under the given and the suggested label, to draw under the observed F0. */
  readonly patterns?: { readonly given: readonly PitchPoint[]; readonly suggested: readonly PitchPoint[] };
}

export interface PitchPoint {
  readonly time: number;
  readonly hz: number;
}

/** Predicts labels of one kind, for `train`, `predict`, `evaluate` and drafts. A `Model` is plain data too. */
export interface Labeller<Model = unknown> {
  /** Checks a model that was read from a file. */
  readonly schema: GenericSchema<unknown, Model>;
  /** Throws a UserError that says what is missing when the takes are too few. */
  train(takes: readonly Take[], options: TrainOptions, cancellation: Cancellation): Model;
  /** Never reads the labels that it predicts. */
  predict(model: Model, take: Take): Prediction[];
  evaluate(folds: readonly (readonly Take[])[], cancellation: Cancellation): Table[];
}

export interface TrainOptions {
  /** Train the paper's plain CDM with this focus, in place of the combined model. */
  readonly focus?: 'phone' | 'tone' | 'position';
}

export interface Prediction extends TimeRange {
  readonly label: string;
  readonly probability: number;
}
