import * as v from 'valibot';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { type Crf, crfSchema, hasShape } from '../../models/classifiers/segment-crf';
import { type Network, networkSchema } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import { type Combiner, combinerSchema } from './combiner';
import { type Evidence, firstPass } from './evidence';
import { type Habits, habitsSchema, leansAround } from './habits';
import { askNetworks } from './networks';
import { PHRASING_WIDTH } from './phrasing';
import { read, type Reader, readerSchema, shapeOf } from './reading';
import { soundRows, type ToneLevels } from './sound';

/** The combined model that judges one fold or, in a model file, any new take. */
export interface Jury {
  readonly reader: Reader;
  readonly crf: Crf<Int8Array>;
  /** None where the corpus was too small. */
  readonly networks: readonly Network[];
  readonly habits: Habits;
  /** Absent when too little has F0. */
  readonly listener?: { readonly cdm: CdmModel; readonly toneLevels: ToneLevels };
  readonly combiners: readonly Combiner[];
  /** How many junctures it learnt from whose words were known, and how many whose words were not. */
  readonly withWords: number;
  readonly withoutWords: number;
}

export const jurySchema: v.GenericSchema<unknown, Jury> = v.pipe(
  v.object({
    reader: readerSchema,
    crf: crfSchema,
    networks: v.array(
      v.lazy((network) => networkSchema(PHRASING_WIDTH, Number((network as Network | null)?.classCount))),
    ),
    habits: habitsSchema,
    listener: v.optional(
      v.object({ cdm: cdmSchema, toneLevels: v.map(v.number(), v.pipe(v.number(), v.finite())) }),
    ),
    combiners: v.pipe(v.array(combinerSchema), v.nonEmpty()),
    withWords: v.number(),
    withoutWords: v.number(),
  }),
  v.check(({ reader, crf, networks, habits, combiners }) => {
    const { classCount } = crf;
    return (
      hasShape(crf, shapeOf(reader)) &&
      reader.scale.phraseClass < classCount &&
      networks.every((network) => network.classCount === classCount) &&
      habits.totals.length === (habits.names.length + 1) * 2 * (classCount - 1) &&
      combiners.every(({ weights }) => weights.length === classCount - 1)
    );
  }, 'Its parts do not fit each other'),
);

/** All that a jury can say of a take without reading a break. */
export function gatherEvidence({ reader, crf, networks, habits, listener }: Jury, take: Take): Evidence {
  const pass = firstPass(crf, read(reader, take));
  return {
    pass,
    network: networks.length > 0 ? askNetworks(networks, pass, reader.scale) : undefined,
    leans: leansAround(habits, take.path, pass.stepCount),
    sound: listener && canModel(take) ? soundRows(take, listener.toneLevels, listener.cdm) : undefined,
  };
}
