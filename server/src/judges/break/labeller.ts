import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { withWordsAsSyllables } from '../../prosody/syllables';
import type { Take } from '../../prosody/take';
import { breakTables, cdpmConfusions, withBestReference } from '../cdm/break-tables';
import { sampleTakes } from '../cross-fitting';
import { type Labeller, type Prediction, required } from '../judge';
import { combine } from './combiner';
import { combinedTables } from './evaluate';
import { gatherEvidence, type Jury, jurySchema } from './jury';
import { MIN_JUNCTURES, trainJury, trainPanel } from './panel';
import { type PlainModel, plainSchema, predictPlain, trainPlain } from './plain';
import { textOf } from './text';
import { likeliest } from './verdicts';

/** The jury for files without text learns from no more than this. */
const MAX_TEXTLESS_SYLLABLES = 30_000;

const REFERENCES = {
  breaks: "The levels are the corpus's prosodic breaks.",
  words: 'No file marks breaks, so level 1 is the end of a lexical word and level 2 a pause.',
  pauses: 'No file marks breaks or words, so level 2 is a pause.',
};

interface CombinedModel {
  readonly jury: Jury;
  /** Serves files whose words are not known, where the training files' were. */
  readonly textless?: Jury;
}

type Model =
  | { readonly kind: 'combined'; readonly model: CombinedModel }
  | { readonly kind: 'plain'; readonly model: PlainModel };

export const labeller: Labeller<Model> = {
  schema: v.variant('kind', [
    v.object({
      kind: v.literal('combined'),
      model: v.object({ jury: jurySchema, textless: v.optional(jurySchema) }),
    }),
    v.object({ kind: v.literal('plain'), model: plainSchema }),
  ]),

  train(allTakes, { focus, cancellation }) {
    const [takes] = withBestReference([allTakes]).folds;
    if (focus) return { kind: 'plain', model: trainPlain(takes, focus, cancellation) };
    return { kind: 'combined', model: trainCombined(takes, cancellation) };
  },

  predict({ kind, model }, given) {
    const take = { ...given, speech: withWordsAsSyllables(given.speech) };
    if (take.speech.syllables.length === 0) return [];
    return kind === 'plain' ? predictPlain(model, take) : predictCombined(model, take);
  },

  confusions: (folds, { cancellation }) => cdpmConfusions(folds, cancellation),

  evaluate(allFolds, { cancellation }) {
    const { folds, source } = withBestReference(allFolds);
    const panel = required(trainPanel(folds, cancellation));
    const paper = panel.every(({ listener }) => listener) ? breakTables(folds, cancellation) : [];
    return [...combinedTables(panel, folds, REFERENCES[source], cancellation), ...paper];
  },
};

function trainCombined(takes: readonly Take[], cancellation: Cancellation): CombinedModel {
  const jury = required(trainJury(takes, cancellation));
  if (jury.withoutWords >= MIN_JUNCTURES) return { jury };
  const textless = trainJury(sampleTakes(takes, MAX_TEXTLESS_SYLLABLES).map(withoutText), cancellation);
  return 'missing' in textless ? { jury } : { jury, textless };
}

function predictCombined({ jury, textless }: CombinedModel, take: Take): Prediction[] {
  const { hasWords } = textOf(take.speech, jury.reader.scale.mayReadWords);
  const chosen = hasWords ? jury : (textless ?? jury);
  const isTextOfUse = hasWords ? jury.withWords > 0 : !textless;
  const shares = combine(chosen.combiners, gatherEvidence(chosen, isTextOfUse ? take : withoutText(take)));
  return take.speech.syllables.map(({ start, end }, index) => {
    const level = likeliest(shares[index]);
    return { start, end, label: chosen.reader.scale.labels[level], probability: shares[index][level] };
  });
}

function withoutText(take: Take): Take {
  const syllables = take.speech.syllables.map((syllable) => ({
    ...syllable,
    text: '',
    punctuation: '',
    word: -1,
  }));
  return { ...take, speech: { ...take.speech, syllables } };
}
