import * as v from 'valibot';
import { chunks, deal } from '../../base/collections';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { readPinyin } from '../../languages/mandarin/pinyin';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { labelTones } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import { toneTables } from '../cdm/tone-tables';
import { required, trainCdm } from '../cdm/train';
import type { Labeller } from '../judge';
import { combinedTables } from './evaluate';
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

  train(takes, { focus }, cancellation) {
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

  evaluate(allFolds, cancellation) {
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
