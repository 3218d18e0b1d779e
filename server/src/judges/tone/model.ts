// The combined tone model, stacked. Each group of files gets its evidence from counts and a listener that never saw
// it, and the combiners that weigh a fold's evidence are fitted to the other groups' alone.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { argMax, sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { TONES } from '../../models/cdm/context';
import { finiteFloats } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { sampleTakes } from '../cross-fitting';
import type { LabelledTone } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import type { Folds, NotEnoughEvidence } from '../judge';
import { combine, type Combiner, type Example, trainCombiners } from './combiner';
import { countsSchema, countTones, type ToneCounts } from './counts';
import { type Evidence, EVIDENCE_WIDTH, evidenceFor } from './evidence';
import { listen, type Listener, listenerSchema, trainListeners } from './listener';
import { type Convention, CONVENTIONS, detectConvention } from './sandhi';
import { textOf } from './text';

const MIN_SYLLABLES = 200;
/** What a model for new files leaves out. */
export const NO_GROUP = -1;
/** Two dozen weights need no more examples than this from each group. */
export const MAX_CALIBRATION_SYLLABLES = 2000;

/** What judges one fold or, in a model for new files, all of them. */
export interface Jury {
  /** The group whose labels it never saw, or NO_GROUP. */
  readonly leftOut: number;
  readonly convention: Convention;
  readonly combiners: readonly Combiner[];
}

export interface ToneModel {
  readonly counts: ToneCounts;
  /** The k-th never heard the k-th group. Empty when too little has F0. */
  readonly listeners: readonly Listener[];
  readonly juries: readonly Jury[];
}

export const toneModelSchema: v.GenericSchema<unknown, ToneModel> = v.object({
  counts: countsSchema,
  listeners: v.array(listenerSchema),
  juries: v.pipe(
    v.array(
      v.object({
        leftOut: v.literal(NO_GROUP),
        convention: v.picklist(CONVENTIONS),
        combiners: v.pipe(
          v.array(
            v.object({
              hasCharacter: v.boolean(),
              hasSound: v.boolean(),
              weights: v.pipe(
                finiteFloats,
                v.check((weights) => weights.length === EVIDENCE_WIDTH),
              ),
            }),
          ),
          v.nonEmpty(),
        ),
      }),
    ),
    v.nonEmpty(),
  ),
});

export function hasTones({ speech }: Take): boolean {
  return speech.language.id === 'mandarin' && speech.syllables.some(({ tone }) => tone);
}

/** The k-th jury knows nothing of the k-th fold. */
export function trainToneFolds(folds: Folds, cancellation: Cancellation): ToneModel | NotEnoughEvidence {
  return trainToneModel(folds, [...folds.keys()], cancellation);
}

function tonedCount(takes: readonly Take[]): number {
  return sum(takes.map(({ speech }) => speech.syllables.filter(({ tone }) => tone).length));
}

/** @param exclusions For each jury, the group that it leaves out. */
export function trainToneModel(
  groups: Folds,
  exclusions: readonly number[],
  cancellation: Cancellation,
): ToneModel | NotEnoughEvidence {
  const without = <T>(byGroup: readonly (readonly T[])[], leftOut: number): T[] =>
    byGroup.filter((_items, group) => group !== leftOut).flat();
  const fewest = Math.min(...exclusions.map((leftOut) => tonedCount(without(groups, leftOut))));
  if (fewest < MIN_SYLLABLES) {
    const where = exclusions.length > 1 ? ' outside each file that is judged' : '';
    return {
      missing: `${countOf(MIN_SYLLABLES, 'toned syllable')} are needed${where}, and there are ${fewest}`,
    };
  }

  const sources = { counts: countTones(groups), listeners: trainListeners(groups, cancellation) };
  const examples = groups.map((takes, group) =>
    sampleTakes(takes, MAX_CALIBRATION_SYLLABLES).flatMap((take) => {
      cancellation.check();
      const evidence = gatherEvidence(sources, take, group);
      gathered.set(take, { counts: sources.counts, leftOut: group, evidence });
      return examplesOf(take, evidence);
    }),
  );
  const juries = exclusions.map((leftOut): Jury => ({
    leftOut,
    convention: detectConvention(without(groups, leftOut)),
    combiners: trainCombiners(without(examples, leftOut), cancellation),
  }));
  return { ...sources, juries };
}

/** The listeners that may be asked about a group. */
export function listenersFor(
  { listeners }: Pick<ToneModel, 'listeners'>,
  leftOut: number,
): readonly Listener[] {
  return leftOut === NO_GROUP ? listeners : listeners.slice(leftOut, leftOut + 1);
}

/** The takes that calibrate a model are judged next, by the same evidence. */
const gathered = new WeakMap<Take, { counts: ToneCounts; leftOut: number; evidence: Evidence[] }>();

/** The evidence about each syllable, from sources that know nothing of one group. It reads no tone. */
export function gatherEvidence(sources: Omit<ToneModel, 'juries'>, take: Take, leftOut: number): Evidence[] {
  const known = gathered.get(take);
  if (known?.counts === sources.counts && known.leftOut === leftOut) return known.evidence;
  const listeners = listenersFor(sources, leftOut);
  const hearing = listeners.length > 0 && canModel(take) ? listen(listeners, take) : undefined;
  const text = textOf(take.speech);
  return text.map((_syllable, index) => evidenceFor(text, index, sources.counts, leftOut, hearing));
}

/** Each syllable's likeliest tone, by one of the model's juries. It reads no tone. */
export function predictTones(model: ToneModel, take: Take, jury: number): LabelledTone[] {
  const { leftOut, combiners } = model.juries[jury];
  return gatherEvidence(model, take, leftOut).map((evidence) => likeliest(combine(combiners, evidence)));
}

export function likeliest(shares: readonly number[]): LabelledTone {
  return { tone: TONES[argMax(shares)], probability: Math.max(...shares) };
}

function examplesOf({ speech }: Take, evidence: readonly Evidence[]): Example[] {
  return speech.syllables.flatMap(({ tone }, index) =>
    tone ? [{ evidence: evidence[index], tone: tone.value }] : [],
  );
}
