import type { Cancellation } from '../../base/cancel';
import { getOrAdd } from '../../base/collections';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { svmMargins } from '../../models/svm/svm';
import type { Take } from '../../prosody/take';
import { otherThan } from '../cross-fitting';
import { type Folds, required } from '../judge';
import { detection } from '../metrics';
import { beatsOf } from './beats';
import { marksOf, UNLABELLED } from './marks';
import { measure, type Measures, THOROUGH, trainModel } from './model';
import { extractorOf, type Group, isAvailable } from './paper-features';
import { beatsByWord, isProminent, wordProbabilities } from './sites';
import { hesitationTier } from './text';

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
  const cases = folds.map((takes) =>
    takes.map((take) => ({ ...measure(take), classes: marksOf(take).classes })),
  );
  const models = cases.map((_own, fold) =>
    required(trainModel(otherThan(cases, fold), THOROUGH, cancellation)),
  );
  const modelRow = (name: string, note: string, measured = (own: Measures): Measures => own): Row => {
    const found = cases.flatMap((own, fold) =>
      own.flatMap((one) =>
        labelledOnly(one.take, wordProbabilities(models[fold], measured(one))).map(isProminent),
      ),
    );
    return [name, ...scores(given, found), note];
  };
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

  const ours = [modelRow('Best: syllables in context', 'what "train" writes')];
  if (all.some(hesitationTier))
    ours.push(
      modelRow('The same model, with the tier of hesitations withheld', '', ({ take }) =>
        measure(take, false),
      ),
    );
  const counts = `${countOf(given.length, 'word')} (${countOf(given.filter(Boolean).length, 'prominent', 'prominent')})`;
  return [
    {
      title: 'Table 1: detection of prominent words with an SVM, %',
      columns: COLUMNS,
      rows: PAPER_ROWS.map(svmRow),
      note: `${counts}, each predicted by a model that never saw it.`,
    },
    {
      title: 'Beyond the paper, on the same words and folds, %',
      columns: COLUMNS,
      rows: [...extra.map((row) => svmRow(row).with(-1, 'SVM')), ...ours],
    },
  ];
}

/** Whether each labelled word is prominent. */
function givenLabels(takes: readonly Take[]): boolean[] {
  return takes.flatMap((take) =>
    labelledOnly(take, take.speech.words).map((word) => word.isProminent === true),
  );
}

/** Precision, recall and F1, in per cent. */
export function scores(given: readonly boolean[], found: readonly boolean[]): (number | null)[] {
  const outcomes = given.map((label, at) => ({ given: Number(label), predicted: Number(found[at]) }));
  const { precision, recall, f1 } = detection(outcomes, 1);
  return [precision, recall, f1];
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
  const beats = beatsByWord({ take, beats: beatsOf(take.speech) });
  return values.filter(
    (_, word) => beats[word].length === 0 || beats[word].some((beat) => classes[beat] !== UNLABELLED),
  );
}
