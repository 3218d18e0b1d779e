import { countOf } from '../../base/units';
import { type Judge, type Labeller, required, SOLE_SUBJECT } from '../judge';
import { givenLabels, modelDecisions, otherThan, prominenceTables, scores } from './evaluate';
import { hasMarks } from './marks';
import { classShares, modelSchema, type ProminenceModel, QUICK, THOROUGH, trainModel } from './model';
import { judgeProminence } from './verdicts';
import { decide, wordProbabilities } from './words';

export const judge: Judge<ProminenceModel[]> = {
  threshold: 0.8,
  subjectsOf: (take) => (hasMarks(take) ? SOLE_SUBJECT : []),
  assess: (panel, take, fold) => judgeProminence(panel[fold], take),

  train(folds, { cancellation }) {
    const panel: ProminenceModel[] = [];
    for (const fold of folds.keys()) {
      const model = trainModel(otherThan(folds, fold), QUICK, cancellation);
      if ('missing' in model)
        return { missing: `in files other than the one being judged, ${model.missing}` };
      panel.push(model);
    }
    const given = givenLabels(folds.flat());
    const f1 = scores(given, modelDecisions(panel, folds))[2] ?? 0;
    return { model: panel, summary: `F1 ${f1.toFixed(1)} on ${countOf(given.length, 'word')}` };
  },
};

export const labeller: Labeller<ProminenceModel> = {
  schema: modelSchema,

  train: (takes, { cancellation }) => required(trainModel(takes.filter(hasMarks), THOROUGH, cancellation)),

  predict(model, take) {
    const probabilities = wordProbabilities(classShares(model, take), take);
    return take.speech.words.map(({ start, end }, word) => ({ start, end, ...decide(probabilities[word]) }));
  },

  confusions: () => [],
  evaluate: (folds, { cancellation }) =>
    prominenceTables(
      folds.map((takes) => takes.filter(hasMarks)),
      cancellation,
    ),
};
