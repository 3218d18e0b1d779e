import type { Cancellation } from '../../base/cancel';
import { getOrAdd } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { svmMargins } from '../../models/svm/svm';
import type { Take } from '../../prosody/take';
import { type Folds, required } from '../judge';
import { percentage } from '../metrics';
import { hesitationTier, withoutHesitations } from './hesitation';
import { marksOf, UNLABELLED } from './marks';
import { classShares, type ProminenceModel, THOROUGH, trainModel } from './model';
import { extractorOf, type Group, isAvailable } from './paper-features';
import { beatsByWord, decide, wordProbabilities } from './words';

/** The rows of the melody paper's Table 1, as it names them. */
const PAPER_ROWS: readonly (readonly [string, Group[]])[] = [
  ['F0 maximum movement', ['movement']],
  ['F0 melodic contour', ['contour']],
  ['ProsVec', ['prosVec']],
  ['Temporal features', ['temporal']],
  ['Intensity features', ['intensity']],
  ['F0 max movement, ProsVec', ['movement', 'prosVec']],
  ['F0 melodic contour, ProsVec', ['contour', 'prosVec']],
  ['F0 max movement, F0 melodic contour', ['movement', 'contour']],
  ['F0 max movement, F0 melodic contour, ProsVec', ['movement', 'contour', 'prosVec']],
  [
    'F0 max movement, F0 melodic contour, temporal features, intensity features',
    ['movement', 'contour', 'temporal', 'intensity'],
  ],
  [
    'F0 max movement, F0 melodic contour, temporal features, intensity features, ProsVec',
    ['movement', 'contour', 'temporal', 'intensity', 'prosVec'],
  ],
];
/** The paper's last two rows, for a corpus without audio. */
const SILENT_ROWS: typeof PAPER_ROWS = [
  ['F0 max movement, F0 melodic contour, temporal features', ['movement', 'contour', 'temporal']],
  [
    'F0 max movement, F0 melodic contour, temporal features, ProsVec',
    ['movement', 'contour', 'temporal', 'prosVec'],
  ],
];
const NEEDS: Record<Group, string> = {
  movement: 'F0',
  contour: 'F0',
  prosVec: 'F0',
  temporal: 'phones',
  intensity: 'audio',
};
const COLUMNS = ['Feature set', 'Precision', 'Recall', 'F1-measure', 'Note'];

type Row = Table['rows'][number];

/** @param folds All their takes have marks. */
export function prominenceTables(folds: Folds, cancellation: Cancellation): Table[] {
  const all = folds.flat();
  if (folds.filter((takes) => takes.length > 0).length < 2)
    throw new UserError(
      'Not enough evidence: cross-validation needs at least two files that mark prominence or pitch accents.',
    );
  const models = folds.map((takes, fold) =>
    takes.length > 0 ? required(trainModel(otherThan(folds, fold), THOROUGH, cancellation)) : undefined,
  );
  const given = givenLabels(all);
  const available = new Set((Object.keys(NEEDS) as Group[]).filter((group) => isAvailable(group, all)));
  const canRun = ([, groups]: (typeof PAPER_ROWS)[number]): boolean =>
    groups.every((group) => available.has(group));
  const extra = available.has('intensity') ? [] : SILENT_ROWS.filter(canRun);
  const decisions = svmDecisions(folds, [...PAPER_ROWS.filter(canRun), ...extra], cancellation);
  const svmRow = ([name, groups]: (typeof PAPER_ROWS)[number]): Row => {
    const lacking = new Set(groups.filter((group) => !available.has(group)).map((group) => NEEDS[group]));
    const found = decisions.get(name);
    return found
      ? [name, ...scores(given, found), '']
      : [name, null, null, null, `unavailable: no ${[...lacking].join(', no ')}`];
  };

  const ours: Row[] = [
    ['Best: syllables in context', ...scores(given, modelDecisions(models, folds)), 'what "train" writes'],
  ];
  if (all.some((take) => hesitationTier(take) >= 0)) {
    const found = modelDecisions(models, folds, withoutHesitations);
    ours.push(['The same model, with the tier of hesitations withheld', ...scores(given, found), '']);
  }
  const counts = `${countOf(given.length, 'word')} (${countOf(given.filter(Boolean).length, 'prominent', 'prominent')})`;
  return [
    {
      title: 'Table 1: detection of prominent words with an SVM, %',
      columns: COLUMNS,
      rows: PAPER_ROWS.map(svmRow),
      note: `${counts}, each predicted by a model that never saw its file.`,
    },
    {
      title: 'Beyond the paper, on the same words and folds, %',
      columns: COLUMNS,
      rows: [...extra.map((row) => svmRow(row).with(-1, 'SVM')), ...ours],
    },
  ];
}

export function otherThan(folds: Folds, fold: number): Take[] {
  return folds.filter((_, other) => other !== fold).flat();
}

/** Whether each labelled word is prominent. */
export function givenLabels(takes: readonly Take[]): boolean[] {
  return takes.flatMap((take) =>
    labelledOnly(take, take.speech.words).map((word) => word.isProminent === true),
  );
}

/** What the k-th model makes of each labelled word of the k-th fold. */
export function modelDecisions(
  models: readonly (ProminenceModel | undefined)[],
  folds: Folds,
  shown = (take: Take): Take => take,
): boolean[] {
  return models.flatMap((model, fold) =>
    folds[fold].flatMap((take) => {
      const probabilities = model ? wordProbabilities(classShares(model, shown(take)), take) : [];
      return labelledOnly(take, probabilities).map(
        (probability) => decide(probability).label === 'prominent',
      );
    }),
  );
}

/** Precision, recall and F1, in per cent. */
export function scores(given: readonly boolean[], found: readonly boolean[]): (number | null)[] {
  const [wanted, claimed] = [given, found].map((labels) => labels.filter(Boolean).length);
  const hits = found.filter((isFound, at) => isFound && given[at]).length;
  return [percentage(hits, claimed), percentage(hits, wanted), percentage(2 * hits, wanted + claimed)];
}

function svmDecisions(
  folds: Folds,
  rows: typeof PAPER_ROWS,
  cancellation: Cancellation,
): Map<string, boolean[]> {
  const decisions = new Map(rows.map(([name]) => [name, [] as boolean[][]]));
  folds.forEach((tested, fold) => {
    if (tested.length === 0) return;
    const training = otherThan(folds, fold);
    const labels = givenLabels(training);
    const extracted = new Map<Group, number[][]>();
    const featuresOf = (group: Group): number[][] =>
      getOrAdd(extracted, group, () => {
        const extract = extractorOf(group, training, folds.flat(), cancellation);
        return [...training, ...tested].flatMap((take) =>
          labelledOnly(take, extract(take)).map((row) => Array.from(row)),
        );
      });
    for (const [name, groups] of rows) {
      const [first, ...others] = groups.map(featuresOf);
      const joined = first.map((row, word) => row.concat(...others.map((part) => part[word])));
      const margins = svmMargins(
        joined.slice(0, labels.length),
        labels,
        joined.slice(labels.length),
        cancellation,
      );
      decisions.get(name)?.push(margins.map((margin) => margin > 0));
    }
  });
  return new Map([...decisions].map(([name, byFold]) => [name, byFold.flat()]));
}

/** Of one value for each word, those of the words that someone has labelled. */
function labelledOnly<T>(take: Take, values: readonly T[]): T[] {
  const { classes } = marksOf(take);
  const beats = beatsByWord(take);
  return values.filter(
    (_, word) => beats[word].length === 0 || beats[word].some((beat) => classes[beat] !== UNLABELLED),
  );
}
