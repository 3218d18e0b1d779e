// Makes a Judge and a Labeller of a classifier, which gives only its sites, their posteriors, a reason and a fix.
import type { GenericSchema } from 'valibot';
import { argMax } from '../base/numbers';
import type { Table } from '../base/table';
import { countOf, type TimeRange } from '../base/units';
import type { ItemRef } from '../prosody/speech';
import type { Take } from '../prosody/take';
import { sampleFolds, splitIntoFolds } from './cross-fitting';
import {
  type Assessment,
  type Explanation,
  type Folds,
  type HeldOut,
  type Judge,
  type Labeller,
  type NotEnoughEvidence,
  required,
  type Training,
} from './judge';
import { accuracy, confusionTable, kappa } from './metrics';
import {
  calibrate,
  type Calibration,
  type Labelled,
  slipsFrom,
  suspect,
  thresholdAgainstFlood,
  USUAL_ERROR_RATE,
} from './suspicion';

/** What a model for new files leaves out. */
export const NO_GROUP = -1;

/** A `Model` is plain data. A class is an index into its labels. */
export interface Classifier<Model, Measured = unknown> {
  readonly schema: GenericSchema<unknown, Model>;
  /** The least suspicion that is shown by default. */
  readonly threshold: number;
  /** Whether the threshold rises where doubtful flags would be many: see `thresholdAgainstFlood`. */
  readonly limitsFlags?: boolean;
  /** What `evaluate` compares: each name with the sources that it goes without. The last has them all. */
  readonly ablations?: Readonly<Record<string, readonly string[]>>;
  subjectsOf(take: Take): readonly string[];
  /**
   * For each entry of `leftOut`, a model that knows nothing of that group's labels (see `otherThan`). All have the same
   * classes, and they may share other parts too. A group may be empty.
   * @param heldOut May be given what a take's own fold model measured of it, which `sitesOf` then gets back.
   */
  fit(
    groups: Folds,
    leftOut: readonly number[],
    training: Training,
    heldOut: Map<Take, Measured>,
  ): Model[] | NotEnoughEvidence;
  labelsOf(model: Model): readonly string[];
  /** Every place that could have a label, without reading any. */
  classify(model: Model, take: Take): (TimeRange & { readonly posterior: readonly number[] })[];
  /** Every place that has a label, in time order. `without` names sources to leave out. */
  sitesOf(model: Model, take: Take, without?: readonly string[], measured?: Measured): Site[];
  /** The class to predict, if not the likeliest. */
  decide?(posterior: readonly number[]): number;
  /** How often labellers usually write one class for another. A corpus's own rates are learnt from there. */
  usualSlipRate?(truth: number, given: number): number;
  /** The held-out score in a few words or, where it is too poor to judge by, why not. */
  summarise?(heldOut: HeldOut, models: readonly Model[]): string | NotEnoughEvidence;
}

/** Its times are the finding's. Its item is the label that holds, or would hold, the mark. */
export interface Site extends Labelled, TimeRange, ItemRef {
  /** Where `posterior` leans on the neighbouring labels: the posterior that reads none. */
  readonly unaided?: readonly number[];
  /** Each class as this place writes it, where that differs from the model's labels. */
  readonly written?: readonly string[];
  readonly abstains?: boolean;
  explain(suggested: number): Explanation;
}

/** The k-th model knows nothing of the k-th fold. */
export interface CrossFitted<Model> {
  readonly models: readonly Model[];
  readonly calibration: Calibration;
  readonly threshold?: number;
}

/** The calibration and the summary come from this much speech. */
const SAMPLE_SEC = 3 * 3600;
/** A wrong label makes those this near to it look wrong too. */
const SHADOW_SITES = 3;

export function judgeOf<Model, Measured>(classifier: Classifier<Model, Measured>): Judge<CrossFitted<Model>> {
  return {
    threshold: classifier.threshold,
    thresholdFor: (_take, { threshold }) => threshold,
    subjectsOf: (take) => classifier.subjectsOf(take),
    assess: ({ models, calibration }, take, fold) =>
      assessSites(classifier, models[fold], calibration, classifier.sitesOf(models[fold], take)),

    train(folds, training) {
      const fitted = fitFolds(classifier, folds, training);
      if ('missing' in fitted) return fitted;
      const { models, sitesOf } = fitted;
      const sample = sitesIn(sampleFolds(folds, SAMPLE_SEC), sitesOf);
      const heldOut = outcomesOf(classifier, models[0], '', sample);
      const summary =
        classifier.summarise?.(heldOut, models) ??
        `${accuracy(heldOut.outcomes) ?? 0}% of ${countOf(heldOut.outcomes.length, 'label')} predicted`;
      if (typeof summary !== 'string') return summary;

      const classCount = heldOut.labels.length;
      const sites = [...sample.values()].flat().filter(({ abstains }) => !abstains);
      const calibration = calibrate(
        sites,
        slipsFrom(
          classCount,
          (truth, given) => classifier.usualSlipRate?.(truth, given) ?? USUAL_ERROR_RATE / (classCount - 1),
        ),
      );
      const assess = (take: Take, fold: number): Assessment[] =>
        assessSites(classifier, models[fold], calibration, sample.get(take) ?? sitesOf(take, fold));
      const threshold = classifier.limitsFlags
        ? thresholdAgainstFlood(sites, calibration, classifier.threshold)
        : undefined;
      return { model: { models, calibration, threshold }, summary, assess };
    },
  };
}

export function labellerOf<Model, Measured>(
  classifier: Classifier<Model, Measured>,
): Omit<Labeller<Model>, 'draft'> {
  return {
    schema: classifier.schema,
    train: (takes, training) =>
      required(classifier.fit(splitIntoFolds(takes), [NO_GROUP], training, new Map()))[0],
    predict: (model, take) =>
      classifier
        .classify(model, take)
        .map(({ start, end, posterior }) => ({ start, end, ...predictionOf(classifier, model, posterior) })),
    evaluate: (folds, training) =>
      tablesOf(crossValidate(classifier, folds, training, classifier.ablations).results),
    confusions: (folds, training) => crossValidate(classifier, folds, training).results,
  };
}

/** The fold models, their outcomes under each ablation, and all their held-out sites without any sources. */
export function crossValidate<Model, Measured>(
  classifier: Classifier<Model, Measured>,
  folds: Folds,
  training: Training,
  ablations: Classifier<Model>['ablations'] = { 'Combined model': [] },
): { models: Model[]; results: HeldOut[]; sitesWithout: (sources: readonly string[]) => Site[] } {
  const { models, sitesOf } = required(fitFolds(classifier, folds, training));
  const byTake = (without: readonly string[]): Map<Take, Site[]> =>
    sitesIn(folds, (take, fold) => sitesOf(take, fold, without));
  const results = Object.entries(ablations).map(([title, without]) =>
    outcomesOf(classifier, models[0], title, byTake(without)),
  );
  return { models, results, sitesWithout: (sources) => [...byTake(sources).values()].flat() };
}

type SitesOf = (take: Take, fold: number, without?: readonly string[]) => Site[];

function fitFolds<Model, Measured>(
  classifier: Classifier<Model, Measured>,
  folds: Folds,
  training: Training,
): { models: Model[]; sitesOf: SitesOf } | NotEnoughEvidence {
  const measured = new Map<Take, Measured>();
  const models = classifier.fit(folds, [...folds.keys()], training, measured);
  if ('missing' in models) return models;
  const sitesOf: SitesOf = (take, fold, without) => {
    training.cancellation.check();
    return classifier.sitesOf(models[fold], take, without, measured.get(take));
  };
  return { models, sitesOf };
}

function sitesIn(folds: Folds, sitesOf: SitesOf): Map<Take, Site[]> {
  return new Map(folds.flatMap((takes, fold) => takes.map((take) => [take, sitesOf(take, fold)] as const)));
}

function outcomesOf<Model>(
  classifier: Classifier<Model>,
  model: Model,
  title: string,
  sitesByTake: ReadonlyMap<Take, readonly Site[]>,
): HeldOut {
  const outcomes = [...sitesByTake].flatMap(([take, sites]) =>
    sites.map(({ start, end, given, posterior, unaided = posterior }) => ({
      take,
      start,
      end,
      given,
      predicted: classifier.decide?.(unaided) ?? argMax(unaided),
    })),
  );
  return { title, labels: classifier.labelsOf(model), outcomes };
}

export function predictionOf<Model>(
  classifier: Classifier<Model>,
  model: Model,
  posterior: readonly number[],
): { label: string; probability: number } {
  const predicted = classifier.decide?.(posterior) ?? argMax(posterior);
  return { label: classifier.labelsOf(model)[predicted], probability: posterior[predicted] };
}

function assessSites<Model>(
  classifier: Classifier<Model>,
  model: Model,
  calibration: Calibration,
  sites: readonly Site[],
): Assessment[] {
  const doubts = sites.map((site) => suspect(calibration, site));
  return sites.map((site, index) => {
    const {
      tier,
      item,
      start,
      end,
      abstains,
      given,
      alsoRight,
      unaided,
      written = classifier.labelsOf(model),
    } = site;
    const { suspicion, suggested } = doubts[index];
    const near = doubts.slice(Math.max(0, index - SHADOW_SITES), index + SHADOW_SITES + 1);
    const isShadowed = unaided && near.some((other) => other.suspicion > suspicion);
    return {
      tier,
      item,
      start,
      end,
      abstains,
      given: written[given],
      suggested: written[suggested],
      suspicion: isShadowed
        ? Math.min(suspicion, suspect(calibration, { given, alsoRight, posterior: unaided }).suspicion)
        : suspicion,
      predicted: predictionOf(classifier, model, unaided ?? site.posterior),
      explain: () => site.explain(suggested),
    };
  });
}

export function tablesOf(results: readonly HeldOut[]): Table[] {
  const { labels, outcomes } = results[results.length - 1];
  return [
    {
      title: 'Accuracy of the combined model',
      columns: ['Evidence', 'Accuracy (%)', 'Kappa'],
      rows: results.map((result) => [result.title, accuracy(result.outcomes), kappa(result.outcomes)]),
      note: `${countOf(outcomes.length, 'label')}, each predicted by a model that never saw it.`,
    },
    confusionTable('Confusion of the combined model', labels, outcomes),
  ];
}
