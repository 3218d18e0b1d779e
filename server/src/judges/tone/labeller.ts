import * as v from 'valibot';
import { chunks, deal } from '../../base/collections';
import { TONES } from '../../models/cdm/context';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { readPinyin } from '../../languages/mandarin/pinyin';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { asHeldOut, type Outcome } from '../cdm/comparison';
import { labelTones } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import { toneOutcomes, toneTables } from '../cdm/tone-tables';
import { trainCdm, trainCdmFolds } from '../cdm/train';
import { type HeldOut, type Labeller, required } from '../judge';
import { combinedOutcomes, combinedTables } from './evaluate';
import {
  hasTones,
  NO_GROUP,
  predictTones,
  type ToneModel,
  toneModelSchema,
  trainToneFolds,
  trainToneModel,
} from './model';

const GROUP_COUNT = 5;
/** A long recording is dealt into the groups in pieces of this many syllables. */
const PIECE_SYLLABLES = 100;

type Model =
  | { readonly kind: 'combined'; readonly model: ToneModel }
  | { readonly kind: 'plain'; readonly model: CdmModel };

export const labeller: Labeller<Model> = {
  schema: v.variant('kind', [
    v.object({ kind: v.literal('combined'), model: toneModelSchema }),
    v.object({ kind: v.literal('plain'), model: cdmSchema }),
  ]),

  train(takes, { focus, cancellation }) {
    const toned = takes.filter(hasTones);
    if (focus) return { kind: 'plain', model: required(trainCdm(toned, focus, cancellation)) };
    return { kind: 'combined', model: required(trainToneModel(dealt(toned), [NO_GROUP], cancellation)) };
  },

  predict({ kind, model }, take) {
    if (!mayBeMandarin(take.speech)) return [];
    const tones = kind === 'plain' ? canModel(take) && labelTones(model, take) : predictTones(model, take, 0);
    return (tones || []).map(({ tone, probability }, index) => {
      const { start, end } = take.speech.syllables[index];
      return { start, end, label: String(tone), probability };
    });
  },

  confusions(folds, { cancellation }) {
    const matrix = (title: string, outcomes: Outcome[]): HeldOut =>
      asHeldOut(title, TONES.map(String), outcomes, TONES[0]);
    const combined = combinedOutcomes(required(trainToneFolds(folds, cancellation)), folds, cancellation);
    const plain = trainCdmFolds(folds, 'tone', cancellation);
    return [
      matrix('Combined model', combined),
      ...('missing' in plain ? [] : [matrix('CDTM', toneOutcomes(folds, plain, cancellation))]),
    ];
  },

  evaluate(allFolds, { cancellation }) {
    const folds = allFolds.map((takes) => takes.filter(hasTones));
    const model = required(trainToneFolds(folds, cancellation));
    const paper = model.listeners.length > 0 ? toneTables(folds, cancellation) : [];
    return [...combinedTables(model, folds, cancellation), ...paper];
  },
};

/** A few toneless phones, such as "d a k ai", do not show their language. Here the model names it. */
function mayBeMandarin({ profiles, syllables }: Speech): boolean {
  return (
    profiles.includes('mandarin') || syllables.every(({ initial, final }) => readPinyin(initial + final))
  );
}

function dealt(takes: readonly Take[]): Take[][] {
  const pieces = takes.flatMap((take) =>
    chunks(take.speech.syllables, PIECE_SYLLABLES).map((syllables) => ({
      ...take,
      speech: { ...take.speech, syllables },
    })),
  );
  return deal(pieces, GROUP_COUNT);
}
