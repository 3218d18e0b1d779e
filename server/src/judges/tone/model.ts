// The combined tone model, stacked. Each group of files gets its evidence from counts and acoustic models that never
// saw it, and the combiner that weighs a fold's evidence is fitted to the other groups' alone.
import * as v from 'valibot';
import { MAX_TONES } from '../../base/config';
import { sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import type { Convention } from '../../languages/lexicon';
import { lexiconOf } from '../../languages/lexicons';
import type { Prior } from '../../models/classifiers/conditional-logit';
import type { Take } from '../../prosody/take';
import { lagOf } from '../alignment/lag';
import { toneInventoryOf, tonesOf } from '../cdm/contexts';
import { NO_GROUP } from '../classifier';
import { type Combiner, combinerSchema, fitCombiner } from '../combiner';
import { otherThan, sampleTakes } from '../cross-fitting';
import type { Features } from '../features';
import type { Folds, NotEnoughEvidence, Training } from '../judge';
import { acousticModelSchema, trainAcousticModels } from './acoustic';
import { whyNoTones } from './contrast';
import { countsSchema, countTones } from './counts';
import { evidenceFor, type Sources } from './evidence';
import { clearCases, type ClearCase } from './examples';
import { type Observation, observe } from './observation';

const MIN_SYLLABLES = 200;
/** A few dozen weights need no more than this from each group: syllables, times their possible tones. */
const MAX_CALIBRATION_ROWS = 3000;
/** The share of labels that fitting allows to be wrong. */
const ERROR_RATE = 0.03;
/** A syllable may lack its morpheme or its sound. The last set only shows what the sound does by itself. */
const SOURCE_SETS = [
  ['syllables', 'morphemes', 'sound'],
  ['syllables', 'sound'],
  ['syllables', 'morphemes'],
  ['syllables'],
  ['sound'],
];

/** Sources repeat each other, so each counts for a part. Starting there also spares the fit half its steps. */
const PRIORS = {
  syllables: around({ share: 0.3, afterNeighbour: 0.3, beforeNeighbour: 0.3, citation: 0.3, surface: 0.3 }),
  morphemes: around({ share: 0.3, listed: 1, inThisWord: 1 }),
  sound: around({ network: 0.6, cdm: 0.2 }),
};

export interface ToneModel extends Sources {
  readonly language: string;
  /** In frames, of the sound behind the labels that it learnt from. */
  readonly lag?: number;
  readonly combiner: Combiner;
  /** These serve only the judge, and are not stored. */
  readonly convention?: Convention;
  readonly cases?: readonly ClearCase[];
}

/** A take's observation and, once that is gathered, its evidence. */
export type Measured = Observation & { evidence?: Features };

export const toneModelSchema: v.GenericSchema<unknown, ToneModel> = v.pipe(
  v.object({
    language: v.string(),
    tones: v.pipe(v.array(v.string()), v.nonEmpty(), v.maxLength(MAX_TONES)),
    lag: v.optional(v.pipe(v.number(), v.integer())),
    leftOut: v.literal(NO_GROUP),
    counts: countsSchema,
    acoustic: v.array(acousticModelSchema),
    combiner: combinerSchema,
  }),
  v.check(
    ({ tones, acoustic }) =>
      acoustic.every(
        ({ contour, cdm }) =>
          contour.networks[0].classCount === tones.length && cdm.tones.length === tones.length,
      ),
    'Its parts have different tones',
  ),
);

export function fitToneModels(
  groups: Folds,
  leftOut: readonly number[],
  { cancellation }: Training,
  heldOut: Map<Take, Measured>,
): ToneModel[] | NotEnoughEvidence {
  const inventory = toneInventoryOf(groups.flat());
  const tones = inventory.names;
  const tonedCount = (takes: readonly Take[]): number =>
    sum(takes.map((take) => tonesOf(take, tones).filter(Boolean).length));
  const fewest = Math.min(...leftOut.map((group) => tonedCount(otherThan(groups, group))));
  if (fewest < MIN_SYLLABLES) {
    const where = leftOut.length > 1 ? ' outside each file that is judged' : '';
    return {
      missing: `${countOf(MIN_SYLLABLES, 'toned syllable')} are needed${where}, and there are ${fewest}`,
    };
  }
  if (tones.length < 2) return { missing: `two tones are needed, and intona.json lists only ${tones[0]}` };
  const lag = lagOf(groups.flat());
  const observed = groups.map((takes) => takes.map((take): Measured => observe(take, lag)));
  const doubt = whyNoTones(observed.flat());
  if (doubt) return { missing: doubt };

  const counts = countTones(
    observed.map((own) => own.map(({ take, keys }) => ({ keys, tones: tonesOf(take, tones) }))),
  );
  const acoustic = trainAcousticModels(observed, inventory, cancellation);
  const sourcesFor = (group: number): Sources => ({
    tones,
    counts,
    leftOut: group,
    acoustic: group === NO_GROUP ? acoustic : acoustic.slice(group, group + 1),
  });
  const examples = observed.map((own, group) => {
    own.forEach((measured, at) => heldOut.set(groups[group][at], measured));
    return sampleTakes(groups[group], MAX_CALIBRATION_ROWS / tones.length)
      .flatMap((take) => heldOut.get(take) ?? [])
      .map((measured) => {
        cancellation.check();
        measured.evidence = evidenceFor(sourcesFor(group), measured);
        return {
          take: measured.take,
          features: measured.evidence,
          given: tonesOf(measured.take, tones).map((tone) => tone - 1),
        };
      });
  });

  const language = groups.flat()[0].speech.language.id;
  return leftOut.map((group) => {
    const combiner = fitCombiner(otherThan(examples, group), {
      candidates: tones.length,
      sets: SOURCE_SETS,
      priors: PRIORS,
      errorRate: ERROR_RATE,
    });
    const model = { ...sourcesFor(group), language, lag, combiner };
    if (group === NO_GROUP) return model;
    const convention = lexiconOf(language).conventionOf?.(
      otherThan(groups, group).map(({ speech }) => speech),
    );
    return { ...model, convention, cases: clearCases(otherThan(examples, group), tones.length) };
  });
}

function around(means: Record<string, number>): Record<string, Prior> {
  return Object.fromEntries(Object.entries(means).map(([name, mean]) => [name, { mean, deviation: 0.5 }]));
}
