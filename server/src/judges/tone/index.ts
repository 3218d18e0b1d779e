import { countOf } from '../../base/units';
import { sampleTakes } from '../cross-fitting';
import { accuracy } from '../metrics';
import { type Judge, SOLE_SUBJECT } from '../judge';
import { combinedOutcomes } from './evaluate';
import { hasTones, MAX_CALIBRATION_SYLLABLES, type ToneModel, trainToneFolds } from './model';
import { type Convention, conventionFor, detectConvention } from './sandhi';
import { judgeTones } from './verdicts';

export { labeller } from './labeller';

const CONVENTION_NAMES: Record<Convention, string> = {
  citation: 'citation tones',
  surface: 'surface tones',
  unknown: 'too few third tones to tell citation from surface tones',
};

export const judge: Judge<ToneModel> = {
  threshold: 0.8,
  subjectsOf: (take) => (hasTones(take) ? SOLE_SUBJECT : []),
  assess: judgeTones,

  train(folds, { cancellation }) {
    const panel = trainToneFolds(folds, cancellation);
    if ('missing' in panel) return panel;
    const tested = folds.map((takes) => sampleTakes(takes, MAX_CALIBRATION_SYLLABLES));
    const outcomes = combinedOutcomes(panel, tested, cancellation);
    const all = folds.flat();
    const source = panel.listeners.length > 0 ? 'sound and text' : 'text alone';
    const convention = CONVENTION_NAMES[conventionFor(detectConvention(all), all[0].config)];
    const sample = countOf(outcomes.length, 'syllable');
    return {
      model: panel,
      summary: `${accuracy(outcomes)}% of ${sample} predicted from ${source}; ${convention}`,
    };
  },
};
