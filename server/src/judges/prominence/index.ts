import { countOf } from '../../base/units';
import { type Classifier, judgeOf, labellerOf, NO_GROUP } from '../classifier';
import { otherThan } from '../cross-fitting';
import { type Labeller, SOLE_SUBJECT } from '../judge';
import { detection } from '../metrics';
import { draftProminence, writingOf } from './draft';
import { prominenceTables } from './evaluate';
import { hasMarks, marksOf, PLAIN, PROMINENT, WEAK } from './marks';
import { VERSION_1_FEATURES } from './migration';
import {
  measure,
  type Measures,
  modelSchema,
  type ProminenceModel,
  QUICK,
  THOROUGH,
  trainModel,
} from './model';
import { isProminent, sitesOf, wordProbabilities } from './sites';
import { fitNorms } from './timing';

const classifier: Classifier<ProminenceModel, Measures> = {
  schema: modelSchema,
  threshold: 0.65,
  subjectsOf: (take) => (hasMarks(take) ? SOLE_SUBJECT : []),
  labelsOf: () => ['plain', 'weak', 'prominent'],
  decide: ([plain, weak, prominent]) => (isProminent(prominent) ? PROMINENT : weak > plain ? WEAK : PLAIN),
  // Annotators waver between neighbouring degrees, so a weak prominence is no evidence of a slip either way.
  usualSlipRate: (truth, given) => (truth === WEAK || given === WEAK ? 0 : 0.02),
  sitesOf: (model, take, _without, measures = measure(take)) => sitesOf(model, measures),

  fit(groups, leftOut, { cancellation }, measured) {
    const cases = groups.map((takes) =>
      takes.filter(hasMarks).map((take) => ({ ...measure(take), classes: marksOf(take).classes })),
    );
    for (const measures of cases.flat()) measured.set(measures.take, measures);
    const norms = fitNorms(cases.flat());
    const models: ProminenceModel[] = [];
    for (const group of leftOut) {
      const model = trainModel(
        otherThan(cases, group),
        group === NO_GROUP ? THOROUGH : QUICK,
        cancellation,
        norms,
      );
      if (!('missing' in model)) models.push(model);
      else
        return group === NO_GROUP ? model : { missing: `outside the part that is judged, ${model.missing}` };
    }
    return models;
  },

  classify: (model, take) =>
    wordProbabilities(model, measure(take)).map((prominent, word) => {
      const { start, end } = take.speech.words[word];
      return { start, end, posterior: [1 - prominent, 0, prominent] };
    }),

  summarise: ({ outcomes }) =>
    `F1 ${detection(outcomes, PROMINENT).f1 ?? 0} on ${countOf(outcomes.length, 'label')}`,
};

export const judge = judgeOf(classifier);

export const labeller: Labeller<ProminenceModel> = {
  ...labellerOf(classifier),
  fromVersion1: (stored: object) => ({ ...stored, features: VERSION_1_FEATURES }),
  writingOf,
  draft: (model, take, _predictions, notation) => draftProminence(model, take, notation),
  evaluate: (folds, { cancellation }) =>
    prominenceTables(
      folds.map((takes) => takes.filter(hasMarks)),
      cancellation,
    ),
};
