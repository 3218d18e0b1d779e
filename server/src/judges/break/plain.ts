// The paper's plain CDM as a labeller of breaks.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { byFrequency } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Stored } from '../../base/stored';
import { cdmSchema } from '../../models/cdm/model';
import { NO_BREAK } from '../../prosody/breaks';
import type { Take } from '../../prosody/take';
import { juncturesOf } from '../cdm/contexts';
import { labelJunctures } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import { trainCdm } from '../cdm/train';
import { type Prediction, required, type TrainOptions } from '../judge';
import { givenLabels, labelledParts } from './levels';

const FILE_END = 3;

export type PlainModel = Stored<typeof plainSchema>;

export const plainSchema = v.object({
  cdm: cdmSchema,
  /** The corpus's commonest label for no boundary, a word's, a phrase's, and the end of a file. */
  labels: v.pipe(v.array(v.string()), v.length(FILE_END + 1)),
});

export function trainPlain(
  takes: readonly Take[],
  focus: NonNullable<TrainOptions['focus']>,
  cancellation: Cancellation,
): PlainModel {
  const parts = takes.flatMap(labelledParts);
  const cdm = required(trainCdm(parts, focus, cancellation));
  const seen: string[][] = [[], [], [], []];
  for (const part of parts) {
    const junctures = juncturesOf(part);
    givenLabels(part).forEach((label, index) =>
      seen[index === junctures.length - 1 ? FILE_END : junctures[index]].push(label),
    );
  }
  const labels: string[] = [];
  for (const own of seen) labels.push(byFrequency(own).at(0) ?? labels.at(-1) ?? NO_BREAK);
  return { cdm, labels };
}

export function predictPlain({ cdm, labels }: PlainModel, take: Take): Prediction[] {
  if (!canModel(take))
    throw new UserError(`${take.path} has no recording or F0 file, which a plain CDM needs.`);
  const { syllables } = take.speech;
  return labelJunctures(cdm, take).map(({ juncture, posterior }, index) => ({
    start: syllables[index].start,
    end: syllables[index].end,
    label: labels[index === syllables.length - 1 ? FILE_END : juncture],
    probability: posterior.junctures[juncture],
  }));
}
