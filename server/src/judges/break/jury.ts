import * as v from 'valibot';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { type Crf, crfSchema, hasShape, latticeOf } from '../../models/classifiers/segment-crf';
import { type Lattice, marginalsOf } from '../../models/classifiers/segment-lattice';
import { logProbabilities, type Network, networkSchema } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import { type Combiner, combinerSchema } from './combiner';
import { type Evidence, stepLogits } from './evidence';
import { type Habits, habitsSchema, leansAround } from './habits';
import { PHRASING_WIDTH, phrasingRows } from './phrasing';
import { read, type Reader, readerSchema, type Reading, shapeOf } from './reading';
import { soundRows, type ToneLevels } from './sound';

/** The combined model that judges one fold or, in a model file, any new take. */
export interface Jury {
  readonly reader: Reader;
  readonly crf: Crf<Int8Array>;
  readonly network?: Network;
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
    network: v.optional(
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
  v.check(({ reader, crf, network, habits, combiners }) => {
    const { classCount } = crf;
    return (
      hasShape(crf, shapeOf(reader)) &&
      reader.scale.phraseClass < classCount &&
      (network?.classCount ?? classCount) === classCount &&
      habits.totals.length === (habits.names.length + 1) * 2 * (classCount - 1) &&
      combiners.every(({ weights }) => weights.length === classCount - 1)
    );
  }, 'Its parts do not fit each other'),
);

/** The sequence model's view of a take, which the other sources build on. */
export interface FirstPass {
  readonly reading: Reading;
  readonly lattice: Lattice;
  readonly shares: Float64Array;
  readonly sequence: Float32Array;
}

export function firstPass(crf: Crf, reading: Reading): FirstPass {
  const lattice = latticeOf(crf, reading.chain);
  const shares = marginalsOf(lattice).places;
  return { reading, lattice, shares, sequence: stepLogits(shares, crf.classCount) };
}

export function networkLogits(network: Network, rows: Float32Array): Float32Array {
  return stepLogits(logProbabilities(network, rows).map(Math.exp), network.classCount);
}

/** All that a jury can say of a take without reading a break. */
export function gatherEvidence(
  { reader, crf, network, habits, listener }: Jury,
  take: Take,
): Evidence & FirstPass {
  const pass = firstPass(crf, read(reader, take));
  const stepCount = crf.classCount - 1;
  return {
    ...pass,
    stepCount,
    network: network && networkLogits(network, phrasingRows(pass.reading, reader.scale, pass.shares)),
    leans: leansAround(habits, take.path, stepCount),
    sound: listener && canModel(take) ? soundRows(take, listener.toneLevels, listener.cdm) : undefined,
  };
}
