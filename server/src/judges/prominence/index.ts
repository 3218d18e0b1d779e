import { countOf } from '../../base/units';
import { required } from '../cdm/train';
import type { Judge, Labeller } from '../judge';
import { givenLabels, modelDecisions, otherThan, prominenceTables, scores } from './evaluate';
import { hasMarks } from './marks';
import { classShares, modelSchema, type ProminenceModel, QUICK, THOROUGH, trainModel } from './model';
import { judgeProminence } from './verdicts';
import { decide, wordProbabilities } from './words';

export const judge: Judge<ProminenceModel[]> = {
  threshold: 0.8,
  accepts: hasMarks,
  judge: (panel, take, fold) => judgeProminence(panel[fold], take),

  train(folds, cancellation) {
    const panel: ProminenceModel[] = [];
    for (const fold of folds.keys()) {
      const model = trainModel(otherThan(folds, fold), QUICK, cancellation);
      if ('missing' in model)
        return { missing: `in files other than the one being judged, ${model.missing}` };
      panel.push(model);
    }
    const given = givenLabels(folds.flat());
    const f1 = scores(given, modelDecisions(panel, folds))[2] ?? 0;
    return { panel, summary: `F1 ${f1.toFixed(1)} on ${countOf(given.length, 'word')}` };
  },
};

export const labeller: Labeller<ProminenceModel> = {
  schema: modelSchema,

  train: (takes, _options, cancellation) =>
    required(trainModel(takes.filter(hasMarks), THOROUGH, cancellation)),

  predict(model, take) {
    const probabilities = wordProbabilities(classShares(model, take), take);
    return take.speech.words.map(({ start, end }, word) => ({ start, end, ...decide(probabilities[word]) }));
  },

  evaluate: (folds, cancellation) =>
    prominenceTables(
      folds.map((takes) => takes.filter(hasMarks)),
      cancellation,
    ),
};
