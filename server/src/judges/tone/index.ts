import { countOf } from '../../base/units';
import { accuracy, firstTakes } from '../cdm/comparison';
import type { Judge } from '../judge';
import { combinedOutcomes } from './evaluate';
import { hasTones, type ToneModel, trainToneFolds } from './model';
import { type Convention, conventionFor, detectConvention } from './sandhi';
import { judgeTones } from './verdicts';

export { labeller } from './labeller';

/** The summary's accuracy is measured on this many syllables of each fold. */
const SUMMARY_SYLLABLES = 300;

const CONVENTION_NAMES: Record<Convention, string> = {
  citation: 'citation tones',
  surface: 'surface tones',
  unknown: 'too few third tones to tell citation from surface tones',
};

export const judge: Judge<ToneModel> = {
  threshold: 0.9,
  accepts: hasTones,
  judge: judgeTones,

  train(folds, cancellation) {
    const panel = trainToneFolds(folds, cancellation);
    if ('missing' in panel) return panel;
    const tested = folds.map((takes) => firstTakes(takes, SUMMARY_SYLLABLES));
    const outcomes = combinedOutcomes(panel, tested, cancellation);
    const all = folds.flat();
    const source = panel.listeners.length > 0 ? 'sound and text' : 'text alone';
    const convention = CONVENTION_NAMES[conventionFor(detectConvention(all), all[0].config)];
    const sample = countOf(outcomes.length, 'syllable');
    return {
      panel,
      summary: `${accuracy(outcomes)}% on a sample of ${sample}, from ${source}; ${convention}`,
    };
  },
};
