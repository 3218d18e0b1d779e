import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import type { Take } from '../../prosody/take';
import { breakTables, withBestReference } from '../cdm/break-tables';
import { sampleTakes } from '../cdm/comparison';
import { labelJunctures } from '../cdm/positions';
import { canModel } from '../cdm/sound';
import { required, trainCdm } from '../cdm/train';
import type { Labeller, Prediction } from '../judge';
import { combine } from './combiner';
import { combinedTables } from './evaluate';
import { gatherEvidence, type Jury, jurySchema } from './jury';
import { type Scale, scaleOf, scaleSchema } from './levels';
import { MIN_JUNCTURES, trainJury, trainPanel } from './panel';
import { labelledParts } from './pieces';
import { textOf } from './text';
import { likeliest } from './verdicts';

/** The jury for files without text learns from no more than this. */
const MAX_TEXTLESS_SYLLABLES = 30_000;

const REFERENCES = {
  breaks: "The levels are the corpus's prosodic breaks.",
  words: 'No file marks breaks, so level 1 is the end of a lexical word and level 2 a pause.',
  pauses: 'No file marks breaks or words, so level 2 is a pause.',
};

type Model =
  /** `textless` serves files whose words are not known, where the training files' were. */
  | { readonly kind: 'combined'; readonly jury: Jury; readonly textless?: Jury }
  | { readonly kind: 'plain'; readonly cdm: CdmModel; readonly scale: Scale };

type Guess = Pick<Prediction, 'label' | 'probability'>;

export const labeller: Labeller<Model> = {
  schema: v.variant('kind', [
    v.object({ kind: v.literal('combined'), jury: jurySchema, textless: v.optional(jurySchema) }),
    v.object({ kind: v.literal('plain'), cdm: cdmSchema, scale: scaleSchema }),
  ]),

  train(allTakes, { focus }, cancellation) {
    const [takes] = withBestReference([allTakes]).folds;
    if (!focus) return trainCombined(takes, cancellation);
    const parts = takes.flatMap(labelledParts);
    return { kind: 'plain', cdm: required(trainCdm(parts, focus, cancellation)), scale: scaleOf(parts) };
  },

  predict(model, take) {
    const { syllables } = take.speech;
    if (syllables.length === 0) return [];
    const guesses =
      model.kind === 'plain' ? plainGuesses(model.cdm, model.scale, take) : combinedGuesses(model, take);
    return syllables.map(({ start, end }, index) => ({ start, end, ...guesses[index] }));
  },

  evaluate(allFolds, cancellation) {
    const { folds, source } = withBestReference(allFolds);
    const panel = required(trainPanel(folds, cancellation));
    const paper = panel[0].listener ? breakTables(folds, cancellation) : [];
    return [...combinedTables(panel, folds, REFERENCES[source], cancellation), ...paper];
  },
};

function trainCombined(takes: readonly Take[], cancellation: Cancellation): Model {
  const jury = required(trainJury(takes, cancellation));
  if (jury.withoutWords >= MIN_JUNCTURES) return { kind: 'combined', jury };
  const textless = trainJury(sampleTakes(takes, MAX_TEXTLESS_SYLLABLES).map(withoutText), cancellation);
  return { kind: 'combined', jury, textless: 'missing' in textless ? undefined : textless };
}

function combinedGuesses({ jury, textless }: Extract<Model, { kind: 'combined' }>, take: Take): Guess[] {
  const { hasWords } = textOf(take.speech, jury.reader.scale.mayReadWords);
  const chosen = hasWords ? jury : (textless ?? jury);
  const isTextOfUse = hasWords ? jury.withWords > 0 : !textless;
  return combine(chosen.combiners, gatherEvidence(chosen, isTextOfUse ? take : withoutText(take))).map(
    (shares) => ({
      label: chosen.reader.scale.labels[likeliest(shares)],
      probability: shares[likeliest(shares)],
    }),
  );
}

/** The CDM tells words from phrases and no more, so every phrase gets the lowest level that ends one. */
function plainGuesses(cdm: CdmModel, { labels, phraseClass }: Scale, take: Take): Guess[] {
  if (!canModel(take))
    throw new UserError(`${take.path} has no recording or F0 file, which a plain CDM needs.`);
  const names = [labels[0], labels[phraseClass > 1 ? 1 : 0], labels[phraseClass]];
  return labelJunctures(cdm, take).map(({ juncture, posterior }) => ({
    label: names[juncture],
    probability: posterior[juncture],
  }));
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
