import * as v from 'valibot';
import type { Stored } from '../../base/stored';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { withWordsAsSyllables } from '../../prosody/syllables';
import type { Take } from '../../prosody/take';
import { breakTables, cdpmConfusions, withBestReference } from '../cdm/break-tables';
import { crossValidate, judgeOf, labellerOf } from '../classifier';
import { sampleTakes } from '../cross-fitting';
import type { HeldOut, Labeller } from '../judge';
import { confusionTable, detection } from '../metrics';
import { classifier, innerLevels } from './classifier';
import { draftBreaks, writingOf } from './draft';
import { fromVersion1 } from './migration';
import { modelSchema } from './model';
import { plainSchema, predictPlain, trainPlain } from './plain';
import { textOf } from './text';
import { MIN_JUNCTURES } from './train';

/** The model for files without text learns from no more than this. */
const MAX_TEXTLESS_SYLLABLES = 30_000;

const REFERENCES = {
  breaks: "The levels are the corpus's prosodic breaks.",
  words: 'No file marks breaks, so level 1 is the end of a lexical word and level 2 a pause.',
  pauses: 'No file marks breaks or words, so level 2 is a pause.',
};

const storedSchema = v.variant('kind', [
  // `textless` serves files whose words are not known, where the training files' were.
  v.object({ kind: v.literal('combined'), model: modelSchema, textless: v.optional(modelSchema) }),
  v.object({ kind: v.literal('plain'), model: plainSchema }),
]);

const combined = labellerOf(classifier);

export const judge = judgeOf(classifier);

export const labeller: Labeller<Stored<typeof storedSchema>> = {
  schema: storedSchema,
  fromVersion1,

  train(allTakes, training) {
    const [takes] = withBestReference([allTakes]).folds;
    if (training.focus)
      return { kind: 'plain', model: trainPlain(takes, training.focus, training.cancellation) };
    const model = combined.train(takes, training);
    if (model.withoutWords >= MIN_JUNCTURES) return { kind: 'combined', model };
    const textless = combined.train(sampleTakes(takes, MAX_TEXTLESS_SYLLABLES).map(withoutText), training);
    return { kind: 'combined', model, textless };
  },

  predict(stored, given) {
    const take = { ...given, speech: withWordsAsSyllables(given.speech) };
    if (take.speech.syllables.length === 0) return [];
    if (stored.kind === 'plain') return predictPlain(stored.model, take);
    const { model, textless } = stored;
    const { hasWords } = textOf(take.speech, model.encoder.scale.mayReadWords);
    const isTextOfUse = hasWords ? model.withWords > 0 : !textless;
    return combined.predict(hasWords ? model : (textless ?? model), isTextOfUse ? take : withoutText(take));
  },

  writingOf,
  draft: (_stored, take, predictions, notation) =>
    draftBreaks({ ...take, speech: withWordsAsSyllables(take.speech) }, predictions, notation),

  evaluate(allFolds, training) {
    const { folds, source } = withBestReference(allFolds);
    const { models, results } = crossValidate(classifier, folds, training, classifier.ablations);
    if (!models[0].acoustic) return tablesOf(results.slice(0, 1), REFERENCES[source]);
    return [...tablesOf(results, REFERENCES[source]), ...breakTables(folds, training.cancellation)];
  },

  confusions(allFolds, training) {
    const { folds } = withBestReference(allFolds);
    const { models, results } = crossValidate(classifier, folds, training);
    return [...results, ...(models[0].acoustic ? cdpmConfusions(folds, training.cancellation) : [])];
  },
};

function withoutText(take: Take): Take {
  const syllables = take.speech.syllables.map((syllable) => ({
    ...syllable,
    text: '',
    punctuation: '',
    word: -1,
  }));
  return { ...take, speech: { ...take.speech, syllables } };
}

/** The combined model's scores, with its sources added one by one. `reference` says what the labels are. */
function tablesOf(results: readonly HeldOut[], reference: string): Table[] {
  const outcomes = results.map(innerLevels);
  const all = outcomes[results.length - 1];
  const levels = [...new Set(all.flatMap(({ given, predicted }) => [given, predicted]))].sort();
  const classes = all.map(({ given, predicted }) => ({
    given: levels.indexOf(given),
    predicted: levels.indexOf(predicted),
  }));
  return [
    {
      title: 'Break detection with the combined model, %',
      columns: ['Evidence', 'Level', 'Breaks', 'Recall', 'Precision', 'F1', 'Accuracy'],
      rows: levels
        .filter((level) => level > 0)
        .flatMap((level) =>
          results.map(({ title }, set) => {
            const { marked, recall, precision, f1, accuracy } = detection(outcomes[set], level);
            return [title, `≥ ${level}`, marked, recall, precision, f1, accuracy];
          }),
        ),
      note: `${countOf(all.length, 'juncture')}, without the last of each file, each predicted by a model that never saw it. ${reference}`,
    },
    confusionTable('Confusion of the combined model’s levels', levels.map(String), classes),
  ];
}
