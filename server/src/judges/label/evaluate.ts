import { argMax, mean } from '../../base/numbers';
import type { Table } from '../../base/table';
import { type Classifier, crossValidate, tablesOf } from '../classifier';
import type { Folds, Training } from '../judge';
import { accuracy, kappa } from '../metrics';

/** Each row adds a source to the one before. */
const STEPS = [
  { title: 'Measures of the sound', without: ['embedding'], isAided: false },
  { title: '+ melody embeddings', without: [], isAided: false },
  { title: '+ the same words elsewhere, and neighbouring labels', without: ['cdm'], isAided: true },
  { title: '+ the CDM', without: [], isAided: true },
];

export function labelTables<Model>(classifier: Classifier<Model>, folds: Folds, training: Training): Table[] {
  const { results, sitesWithout } = crossValidate(classifier, folds, training);
  const rows = STEPS.map(({ title, without, isAided }) => {
    const outcomes = sitesWithout(without).map(({ given, posterior, unaided = posterior }) => {
      const own = isAided ? posterior : unaided;
      return { given, predicted: argMax(own), bits: -Math.log2(own[given]) };
    });
    return [title, accuracy(outcomes), kappa(outcomes), 100 * mean(outcomes.map(({ bits }) => bits))];
  });
  return [
    ...tablesOf(results),
    {
      title: 'What each source of evidence adds',
      columns: ['Evidence', 'Accuracy (%)', 'Kappa', 'Surprise (bits in 100 labels)'],
      rows,
      note: 'Predictions use the first two sources, and suspicion all. Less surprise is better. The CDM needs phones.',
    },
  ];
}
