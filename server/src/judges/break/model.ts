import * as v from 'valibot';
import type { Stored } from '../../base/stored';
import { cdmSchema } from '../../models/cdm/model';
import { crfSchema, hasShape, latticeOf } from '../../models/classifiers/segment-crf';
import { type Lattice, marginalsOf } from '../../models/classifiers/segment-lattice';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import { combinerSchema } from '../combiner';
import { ensembleSchema, posteriorsOf } from '../ensemble';
import type { Features } from '../features';
import { encoderSchema, type Measures, measure, shapeOf } from './encoder';
import { openJunctures, phrasingFeatures } from './phrasing';
import { soundFeatures } from './sound';

/** The combined model that judges one fold or, in a model file, any new take. */
export type BreakModel = Stored<typeof modelSchema>;

export const modelSchema = v.pipe(
  v.object({
    encoder: encoderSchema,
    crf: crfSchema,
    /** Revises the CRF's opinion. Absent where the corpus was too small. */
    phrasing: v.optional(ensembleSchema),
    /** Absent when too little has F0. */
    acoustic: v.optional(
      v.object({ cdm: cdmSchema, toneLevels: v.map(v.number(), v.pipe(v.number(), v.finite())) }),
    ),
    /** For each step from one level to the next. */
    combiners: v.array(combinerSchema),
    /** How many junctures it learnt from whose words were known, and how many whose words were not. */
    withWords: v.number(),
    withoutWords: v.number(),
  }),
  v.check(
    ({ encoder, crf, phrasing, combiners }) =>
      hasShape(crf, shapeOf(encoder)) &&
      encoder.scale.phraseClass < crf.classCount &&
      (phrasing?.networks ?? []).every(({ classCount }) => classCount === crf.classCount) &&
      combiners.length === crf.classCount - 1,
    'Its parts do not fit each other',
  ),
);

/** What each source says of a take's junctures. None of them reads a break. */
export interface Evidence extends Measures {
  readonly lattice: Lattice;
  /** For each juncture, the CRF's probability of each class. */
  readonly byCrf: readonly number[];
  /** The same, with the networks' opinion at the junctures that the CRF leaves open. */
  readonly byNetwork?: readonly number[];
  readonly heard?: Features;
}

export function evidenceOf({ encoder, crf, phrasing, acoustic }: BreakModel, take: Take): Evidence {
  const evidence = firstEvidence({ crf, acoustic }, measure(encoder, take));
  if (!phrasing) return evidence;
  const features = phrasingFeatures(evidence, encoder.scale);
  return revised(evidence, posteriorsOf(phrasing, features, openJunctures(evidence)));
}

/** All but the networks' part. */
export function firstEvidence(
  { crf, acoustic }: Pick<BreakModel, 'crf' | 'acoustic'>,
  { chain, ...measures }: ReturnType<typeof measure>,
): Evidence {
  const { take } = measures;
  const lattice = latticeOf(crf, chain);
  const heard =
    acoustic && canModel(take) ? soundFeatures(take, acoustic.toneLevels, acoustic.cdm) : undefined;
  return { ...measures, lattice, byCrf: marginalsOf(lattice).places, heard };
}

/** @param posteriors For each open juncture, the probability of each class. */
export function revised(evidence: Evidence, posteriors: ArrayLike<number>): Evidence {
  const { classCount } = evidence.lattice;
  const byNetwork = [...evidence.byCrf];
  openJunctures(evidence).forEach((index, row) => {
    for (let label = 0; label < classCount; label++)
      byNetwork[index * classCount + label] = posteriors[row * classCount + label];
  });
  return { ...evidence, byNetwork };
}
