import * as v from 'valibot';
import { languageNamed } from '../../languages';
import { OTHER } from '../../languages/general';
import { lexiconOf } from '../../languages/lexicons';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { inferLayout } from '../../prosody/layout';
import { buildSpeeches } from '../../prosody/structure';
import type { Take } from '../../prosody/take';
import { labelSyllables } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import { toneOutcomes, toneTables } from '../cdm/tone-tables';
import { trainCdm, trainCdmFolds } from '../cdm/train';
import { type CrossFitted, judgeOf, labellerOf } from '../classifier';
import { type Folds, type Judge, type Labeller, required } from '../judge';
import { toneClassifier } from './classifier';
import { draftTones, writingOf } from './draft';
import { fromVersion1 } from './migration';
import type { ToneModel } from './model';

/** Where a language's sandhi and grammatical tones are unknown, nothing explains a label, or a word, that follows them. */
const THRESHOLDS_WITHOUT_SANDHI = { syllables: 0.92, words: 0.98 };

export const judge: Judge<CrossFitted<ToneModel>> = {
  ...judgeOf(toneClassifier),
  thresholdFor: ({ speech }) =>
    lexiconOf(speech.language.id).conventionOf
      ? undefined
      : THRESHOLDS_WITHOUT_SANDHI[speech.words.length > 0 ? 'words' : 'syllables'],
};

type Stored =
  | { readonly kind: 'combined'; readonly model: ToneModel }
  | { readonly kind: 'plain'; readonly language: string; readonly model: CdmModel };

const combined = labellerOf(toneClassifier);

/** The combined model, and beside it the paper's plain CDMs. */
export const labeller: Labeller<Stored> = {
  schema: v.variant('kind', [
    v.object({ kind: v.literal('combined'), model: combined.schema }),
    v.object({ kind: v.literal('plain'), language: v.string(), model: cdmSchema }),
  ]),
  fromVersion1,

  train(takes, training) {
    const [toned] = withTones([takes]);
    if (!training.focus) return { kind: 'combined', model: combined.train(toned, training) };
    const model = required(trainCdm(toned, training.focus, training.cancellation));
    return { kind: 'plain', language: toned[0].speech.language.id, model };
  },

  predict(stored, given) {
    const { tones } = stored.model;
    const take = readAs(given, stored);
    if (!take) return [];
    if (stored.kind === 'combined') return combined.predict(stored.model, take);
    return (canModel(take) ? labelSyllables(stored.model, take) : []).map(({ tone, posterior }, index) => {
      const { start, end } = take.speech.syllables[index];
      return { start, end, label: tones[tone - 1], probability: posterior.tones[tone] };
    });
  },

  writingOf,
  draft: (stored, take, predictions, notation) =>
    draftTones(readAs(take, stored) ?? take, predictions, notation),

  confusions(allFolds, training) {
    const folds = withTones(allFolds);
    const ofCombined = combined.confusions(folds, training);
    const plain = trainCdmFolds(folds, 'tone', training.cancellation);
    if ('missing' in plain) return ofCombined;
    const outcomes = toneOutcomes(folds, plain, training.cancellation);
    return [...ofCombined, { title: 'CDTM', labels: plain[0].tones, outcomes }];
  },

  evaluate(allFolds, training) {
    const folds = withTones(allFolds);
    return [
      ...labellerOf({ ...toneClassifier, ablations: ablationsFor(folds.flat()) }).evaluate(folds, training),
      ...toneTables(folds, training.cancellation),
    ];
  },
};

/** Each set of sources that a corpus has, with those that it leaves out. */
function ablationsFor(takes: readonly Take[]): Record<string, string[]> {
  const written = takes[0]?.speech.language.script ? 'characters' : 'words';
  const hasSound = takes.some(canModel);
  const hasMorphemes = takes.some(({ speech }) =>
    speech.syllables.some(({ text, word }) => (written === 'words' ? word >= 0 : text !== '')),
  );
  return {
    ...(hasSound && { Sound: ['syllables', 'morphemes'] }),
    'Toneless phones': ['morphemes', 'sound'],
    ...(hasSound && { 'Toneless phones, sound': ['morphemes'] }),
    ...(hasMorphemes && { [`Toneless phones, ${written}`]: ['sound'] }),
    ...(hasMorphemes && hasSound && { [`Toneless phones, ${written}, sound`]: [] }),
  };
}

function withTones(folds: Folds): Folds {
  return folds.map((takes) => takes.filter((take) => toneClassifier.subjectsOf(take).length > 0));
}

/** Labels without their tones may not show their language, so the model names it. Undefined if it cannot be theirs. */
function readAs(take: Take, stored: Stored): Take | undefined {
  const { language } = stored.kind === 'plain' ? stored : stored.model;
  const { tones } = stored.model;
  const own = take.speech.language;
  if (own.id === language && own.tones?.names.join() === tones.join()) return take;
  if (own.id !== language && own.id !== OTHER && !own.tones) return undefined;
  const config = {
    ...take.config,
    language,
    lexicalTones: { ...take.config.lexicalTones, inventory: [...tones] },
  };
  const speeches = buildSpeeches(take.grid, inferLayout(take.grid, config), config);
  const speech = speeches.find(({ speaker }) => speaker === take.speech.speaker);
  const { script } = languageNamed(language);
  const isForeign =
    script && speech?.syllables.some(({ initial, final }) => !script.readRomanised(initial + final));
  return speech && !isForeign ? { ...take, speech } : undefined;
}
