import type { Cancellation } from '../../base/cancel';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import type { Juncture } from '../../models/cdm/context';
import type { CdmModel } from '../../models/cdm/model';
import { heldOut, matchedModels, MODEL_NAMES, type Outcome, outcomeAt, parameterCount } from './comparison';
import { type Folds, type HeldOut, required } from '../judge';
import { confusionTable, detection } from '../metrics';
import { junctureSource, juncturesOf } from './contexts';
import { labelJunctures } from './decode';
import { trainCdmFolds } from './train';

const BOUNDARIES = ['none', 'word', 'phrase'];
const WORD_PLACES = ['head', 'mid', 'tail', 'mono'] as const;

const SOURCES = {
  breaks: "The reference is the corpus's prosodic breaks.",
  words: 'No file marks breaks, so the reference is lexical words, and phrases that end at pauses.',
  pauses: 'No file marks breaks or words, so the reference is pauses alone.',
};

/** The paper's Tables 4 and 5, cross-validated. Throws a UserError if too few takes have F0. */
export function breakTables(allFolds: Folds, cancellation: Cancellation): Table[] {
  const { folds, source } = withBestReference(allFolds);
  const results = [...matchedModels(folds, 'position', cancellation)]
    .reverse()
    .map(([focus, models]) => ({ focus, models, outcomes: junctureOutcomes(folds, models, cancellation) }));
  return [
    {
      title: 'Boundary detection with CDMs of each focus, % (Table 4)',
      columns: [
        'Models',
        'Parameters',
        'Phrase recall',
        'Phrase precision',
        'Word recall',
        'Word precision',
        'Word accuracy',
      ],
      rows: results.map(({ focus, models, outcomes }) => [
        MODEL_NAMES[focus],
        parameterCount(models),
        ...detectionCells(outcomes.filter(isInner), 2).slice(0, 2),
        ...detectionCells(outcomes.filter(isInner), 1),
      ]),
      note: `${countOf(results[0].outcomes.filter(isInner).length, 'juncture')}, without the last of each file. ${SOURCES[source]}`,
    },
    confusionTable(
      "Confusion of the CDPM's positions in words (Table 5)",
      WORD_PLACES,
      wordPlaceOutcomes(results[0].outcomes),
    ),
  ];
}

export function cdpmConfusions(allFolds: Folds, cancellation: Cancellation): HeldOut[] {
  const { folds, source } = withBestReference(allFolds);
  const outcomes = junctureOutcomes(
    folds,
    required(trainCdmFolds(folds, 'position', cancellation)),
    cancellation,
  );
  return [
    { title: `CDPM: boundaries, against ${source}`, labels: BOUNDARIES, outcomes: outcomes.filter(isInner) },
    { title: 'CDPM: position in the word', labels: WORD_PLACES, outcomes: wordPlaceOutcomes(outcomes) },
  ];
}

/** The takes whose junctures come from the best source that any has. */
export function withBestReference(folds: Folds): { folds: Folds; source: keyof typeof SOURCES } {
  const sources = new Set(folds.flat().map(({ speech }) => junctureSource(speech)));
  const source = (['breaks', 'words'] as const).find((name) => sources.has(name)) ?? 'pauses';
  return {
    folds: folds.map((takes) => takes.filter(({ speech }) => junctureSource(speech) === source)),
    source,
  };
}

/** A file's last juncture is known without any model. */
function isInner({ take, syllable }: Outcome): boolean {
  return syllable + 1 < take.speech.syllables.length;
}

/** The given and recognised juncture after every syllable. */
function junctureOutcomes(folds: Folds, models: readonly CdmModel[], cancellation: Cancellation): Outcome[] {
  return heldOut(folds, models, cancellation, (model, take) => {
    const given = juncturesOf(take);
    return labelJunctures(model, take).map(({ juncture }, syllable) =>
      outcomeAt(take, syllable, syllable + 1 < given.length ? given[syllable] : 2, juncture),
    );
  });
}

/** From `junctureOutcomes`, each syllable's place in its word, as an index into WORD_PLACES. */
function wordPlaceOutcomes(junctures: readonly Outcome[]): Outcome[] {
  const placeOf = (index: number, side: 'given' | 'predicted'): number => {
    const starts = junctures[index].syllable === 0 || junctures[index - 1][side] > 0;
    const ends = junctures[index][side] > 0;
    return WORD_PLACES.indexOf(starts ? (ends ? 'mono' : 'head') : ends ? 'tail' : 'mid');
  };
  return junctures.map((outcome, index) => ({
    ...outcome,
    given: placeOf(index, 'given'),
    predicted: placeOf(index, 'predicted'),
  }));
}

/** Recall, precision and accuracy for boundaries at or above a level. */
function detectionCells(outcomes: readonly Outcome[], level: Juncture): (number | null)[] {
  const { recall, precision, accuracy } = detection(outcomes, level);
  return [recall, precision, accuracy];
}
