// Judges any tier of categories by its sound and its place. docs/methods/labels.md gives the reasons.
import * as v from 'valibot';
import { argMax, sum } from '../../base/numbers';
import { insertedInto } from '../../base/text';
import { countOf, type TimeRange } from '../../base/units';
import type { CdmModel } from '../../models/cdm/model';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import { type Classifier, judgeOf, labellerOf, NO_GROUP, predictionOf, type Site } from '../classifier';
import { otherThan } from '../cross-fitting';
import type { Folds, Labeller, NotEnoughEvidence, Training } from '../judge';
import { accuracy, detection, kappa, type Outcome } from '../metrics';
import { cutsOf, sliceTake } from '../stretches';
import { cdmScores, trainLabelCdms } from './cdm';
import { Contour } from './contour';
import { embeddingOf } from './embedding';
import { labelTables } from './evaluate';
import { soundingRange, TAIL_SEC } from './features';
import {
  fitRecogniser,
  type Observation,
  observe,
  recognise,
  type Recogniser,
  recogniserSchema,
} from './model';
import { fitPlacement, isLeftToDo, type Placement, placementSchema, placesFor } from './placement';
import { bySpeaker, categoryTiers, classesOf, FEWEST, type Item, itemsOf, labelledItems } from './tiers';
import { type Case, caseOf, clearCases, compare } from './typical';

interface LabelModel {
  readonly subject: string;
  readonly labels: readonly string[];
  readonly recogniser: Recogniser;
  /** It reads the neighbouring labels, so a model for new files has none. */
  readonly cdm?: CdmModel;
  /** For each class. A model for new files has none, as they name the corpus's files. */
  readonly cases?: readonly (readonly Case[])[];
  /** The classes that it hardly ever recognises. */
  readonly unheard?: readonly number[];
  /** Only a model for new files needs it. */
  readonly placement?: Placement;
}

interface Measured {
  readonly contour: Contour;
  readonly observations: readonly Observation[];
}

/** More labels than this add little to a model. */
const MOST_LABELS = 3000;
const SAMPLED_STRETCH_SEC = 15;
const FEWEST_TO_LEARN = 20;
/** Held-out predictions must agree with the labels by this kappa, and by so many standard errors of chance. */
const BEATS_CHANCE = { kappa: 0.25, errors: 3 };
/** A label with less F0 in and after it cannot be judged by its contour. */
const LEAST_VOICED_SEC = 0.03;
const LEAST_RECALL_PERCENT = 10;

const classifier: Classifier<LabelModel, Measured> = {
  schema: v.object({
    subject: v.string(),
    labels: v.array(v.string()),
    recogniser: recogniserSchema,
    placement: v.optional(placementSchema),
  }),
  threshold: 0.5,
  limitsFlags: true,
  subjectsOf: (take) =>
    take.pitch
      ? [...categoryTiers(take)].flatMap(([subject, tier]) =>
          take.grid.tiers[tier].labels.some((label) => label.trim()) ? subject : [],
        )
      : [],
  fit,
  labelsOf: ({ labels }) => labels,
  sitesOf,

  classify(model, take) {
    const marked = labelledItems(take, model.subject);
    const known =
      marked.length > 0 ? marked : itemsOf(take, model.subject).filter(({ start, end }) => start === end);
    return known.length > 0 ? classified(model, take, known) : placed(model, take);
  },

  summarise: ({ labels, outcomes }) =>
    nearChance(outcomes, 1) ??
    `${accuracy(outcomes) ?? 0}% of ${countOf(outcomes.length, 'label')} of ${labels.length} kinds predicted, kappa ${kappa(outcomes).toFixed(2)}`,
};

export const judge = judgeOf(classifier);
export const labeller: Labeller<LabelModel> = {
  ...labellerOf(classifier),
  evaluate: (folds, training) => labelTables(classifier, folds, training),
  draft(model, take, predictions) {
    const [tier, marked] = [model.subject, labelledItems(take, model.subject)];
    const rest =
      marked.length > 0 ? placed(model, take).filter((place) => isLeftToDo(take, marked, place)) : [];
    return [
      ...predictions.map((prediction) => ({ ...prediction, tier, isLabelled: marked.length > 0 })),
      ...rest.map(({ posterior, ...place }) => ({
        ...place,
        tier,
        ...predictionOf(classifier, model, posterior),
      })),
    ];
  },
};

type Classified = ReturnType<Classifier<LabelModel>['classify']>;

/** At the places where the model would put labels. */
function placed(model: LabelModel, take: Take): Classified {
  const contour = Contour.of(take);
  return contour && model.placement ? classified(model, take, placesFor(model.placement, take, contour)) : [];
}

function classified(
  { labels, recogniser }: LabelModel,
  take: Take,
  places: readonly (TimeRange & { certainty?: number })[],
): Classified {
  const contour = Contour.of(take);
  if (!contour) return [];
  const { unaided } = recognise(
    recogniser,
    observe(
      take,
      contour,
      places,
      places.map(() => -1),
      labels.length,
    ),
  );
  return places.map(({ start, end, certainty = 1 }, at) => ({
    start,
    end,
    posterior: unaided[at].map((share) => share * certainty),
  }));
}

function fit(
  groups: Folds,
  leftOut: readonly number[],
  { subject, cancellation }: Training,
  measured: Map<Take, Measured>,
): LabelModel[] | NotEnoughEvidence {
  const isForNewFiles = leftOut.includes(NO_GROUP);
  const tiers = groups.map((takes) => takes.map((take) => ({ take, items: labelledItems(take, subject) })));
  const labels = classesOf(tiers.flat(), isForNewFiles ? FEWEST.toPredict : FEWEST.toJudge);
  if ('missing' in labels) return labels;

  const share = MOST_LABELS / sum(tiers.flat().map(({ items }) => items.length));
  const sample = groups.map((takes) =>
    sampleOf(takes, subject, share).map((own) => ({
      ...own,
      observations: observeItems(own.take, own.contour, own.items, labels),
    })),
  );
  const cdms = isForNewFiles ? [] : trainLabelCdms(sample, labels, cancellation);
  const uses = sample.map((own, group) =>
    own.flatMap(({ take, contour, observations }) => {
      measured.set(take, { contour, observations: withCdm(cdms.at(group), take, observations) });
      return observations.flatMap((one) => (one.given < 0 ? [] : { ...one, take, contour }));
    }),
  );
  const embedding = embeddingOf(
    uses.flat().map(({ code }) => code),
    cancellation,
  );

  const models: LabelModel[] = [];
  for (const group of leftOut) {
    cancellation.check();
    const training = otherThan(uses, group);
    if (training.length < FEWEST_TO_LEARN)
      return {
        missing: `${FEWEST_TO_LEARN} labels are needed outside each file that is judged, and there are ${training.length}`,
      };
    const { recogniser, predicted } = fitRecogniser(training, labels.length, embedding);
    const outcomes = training.map(({ take, given }, at) => ({ take, given, predicted: predicted[at] }));
    // A hopeless tier is given up after one fold.
    const hopeless = models.length === 0 && nearChance(outcomes, 0.5);
    if (hopeless) return hopeless;
    const more = isForNewFiles
      ? { placement: fitPlacement(sample.flat()) }
      : {
          cdm: cdms.at(group),
          unheard: [...labels.keys()].filter(
            (label) => (detection(outcomes, (own) => own === label).recall ?? 0) < LEAST_RECALL_PERCENT,
          ),
          cases: clearCases(training, predicted, labels.length).map((own) =>
            own.map((use) => caseOf(use.take, use.contour, use)),
          ),
        };
    models.push({ subject, labels, recogniser, ...more });
  }
  return models;
}

/** About a share of the labels, from all over the takes: a long recording is sampled by its stretches. */
function sampleOf(
  takes: readonly Take[],
  subject: string,
  share: number,
): { take: Take; items: Item[]; contour: Contour }[] {
  const partsOf = (take: Take): Take[] => {
    const cuts = share < 1 && !take.stretch ? cutsOf(take, SAMPLED_STRETCH_SEC) : [];
    return [-Infinity, ...cuts].map((start, at) => sliceTake(take, { start, end: cuts.at(at) ?? Infinity }));
  };
  let [seen, kept] = [0, 0];
  return takes.flatMap(partsOf).flatMap((take) => {
    const items = labelledItems(take, subject);
    const contour = kept <= share * seen && items.length > 0 && Contour.of(take);
    seen += items.length;
    if (!contour) return [];
    kept += items.length;
    return [{ take, items, contour }];
  });
}

/**
 * Chance knows each speaker's favourite labels, as a voice would otherwise give away a name or a dialect.
 * @param strictness The share of the usual margin over chance that is asked for.
 */
function nearChance(
  outcomes: readonly (Outcome & { take: Take })[],
  strictness: number,
): NotEnoughEvidence | undefined {
  const needed = strictness * Math.max(BEATS_CHANCE.kappa, BEATS_CHANCE.errors / Math.sqrt(outcomes.length));
  const agreement = kappa(outcomes, bySpeaker(outcomes));
  if (agreement >= needed) return undefined;
  return {
    missing: `the sound predicts its labels little better than chance (kappa ${agreement.toFixed(2)} within speakers)`,
  };
}

function observeItems(
  take: Take,
  contour: Contour,
  items: readonly Item[],
  labels: readonly string[],
): Observation[] {
  return observe(
    take,
    contour,
    items,
    items.map(({ label }) => labels.indexOf(label)),
    labels.length,
  );
}

function withCdm(cdm: CdmModel | undefined, take: Take, observations: Observation[]): Observation[] {
  if (cdm) cdmScores(cdm, take, observations).forEach((scores, at) => (observations[at].cdm = scores));
  return observations;
}

function sitesOf(
  { subject, labels, recogniser, cdm, cases = [], unheard = [] }: LabelModel,
  take: Take,
  without?: readonly string[],
  measured?: Measured,
): Site[] {
  const items = labelledItems(take, subject);
  const contour = items.length > 0 && (measured?.contour ?? Contour.of(take));
  if (!contour) return [];
  const observations =
    measured?.observations ?? withCdm(cdm, take, observeItems(take, contour, items, labels));
  const { aided, unaided } = recognise(recogniser, observations, without);
  return items.flatMap(({ start, end, tier, item }, at): Site[] => {
    const { given } = observations[at];
    if (given < 0) return [];
    const heard = { start: soundingRange(items[at]).start, end: end + TAIL_SEC };
    const explain: Site['explain'] = (suggested) => ({
      ...compare(
        caseOf(take, contour, observations[at]),
        contour.meanSt,
        [given, suggested].map((label) => ({ label: labels[label], cases: cases[label] ?? [] })),
      ),
      fix: {
        title: `Change to ${mention(labels[suggested])}`,
        changes: [{ kind: 'setLabel', tier, item, label: labels[suggested] }],
      },
    });
    const isVoiceless = contour.voicing(heard).voicedShare * (heard.end - heard.start) < LEAST_VOICED_SEC;
    // What the same words or the neighbours usually have may confirm a label, but only its sound can raise a flag.
    const isOnlyOutOfContext = argMax(unaided[at]) === given && argMax(aided[at]) !== given;
    // A model that cannot hear the `!` of `!H*` cannot say that it is wrong.
    const isTooFine =
      unheard.includes(given) && insertedInto(labels[argMax(aided[at])], labels[given]) !== '';
    const abstains = isVoiceless || isOnlyOutOfContext || isTooFine;
    return [{ start, end, tier, item, given, posterior: aided[at], unaided: unaided[at], abstains, explain }];
  });
}
