import { countOf } from '../../base/units';
import { breakLevel } from '../../prosody/labels';
import { sampleTakes } from '../cross-fitting';
import { detection } from '../metrics';
import { type Judge, SOLE_SUBJECT } from '../judge';
import { outcomesOf } from './evaluate';
import type { Jury } from './jury';
import { hasBreaks } from './levels';
import { trainPanel } from './panel';
import { judgeBreaks } from './verdicts';

export { labeller } from './labeller';

/** The summary's score is measured on this many syllables of each fold. */
const SUMMARY_SYLLABLES = 1000;

export const judge: Judge<Jury[]> = {
  threshold: 0.5,
  subjectsOf: (take) => (hasBreaks(take) ? SOLE_SUBJECT : []),
  assess: (panel, take, fold) => judgeBreaks(panel[fold], take),

  train(folds, { cancellation }) {
    const panel = trainPanel(folds, cancellation);
    if ('missing' in panel) return panel;
    const [outcomes] = outcomesOf(
      panel,
      folds.map((takes) => sampleTakes(takes, SUMMARY_SYLLABLES)),
      cancellation,
    );
    const { labels, phraseClass } = panel[0].reader.scale;
    const [breaks, phrases] = [1, breakLevel(labels[phraseClass])].map(
      (level) => detection(outcomes, level).f1 ?? 0,
    );
    const sources = panel[0].listener ? 'sound, timing and text' : 'timing and text';
    const sample = countOf(outcomes.length, 'juncture');
    return {
      model: panel,
      summary: `F1 ${breaks} for breaks and ${phrases} for phrase ends on a sample of ${sample}, from ${sources}`,
    };
  },
};
