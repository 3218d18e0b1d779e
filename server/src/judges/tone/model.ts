// The combined tone model. Its combiners must be fitted to evidence about files that the evidence's sources never
// saw, and a fold's own labels must reach none of them. So there is a listener for each pair of groups to leave out:
// it serves both folds, and each fold calibrates on the other's files.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { argMax, sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { TONES } from '../../models/cdm/context';
import { finiteFloats } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { firstTakes, type Folds } from '../cdm/comparison';
import type { LabelledTone } from '../cdm/decode';
import { canModel } from '../cdm/sound';
import type { NotEnoughEvidence } from '../judge';
import { combine, type Combiner, type Example, trainCombiners } from './combiner';
import { countsSchema, countTones, type ToneCounts } from './counts';
import { type Evidence, EVIDENCE_WIDTH, evidenceFor } from './evidence';
import { type Hearing, listen, type Listener, listenerSchema, trainListeners } from './listener';
import { type Convention, CONVENTIONS, detectConvention } from './sandhi';
import { textOf } from './text';

const MIN_SYLLABLES = 200;
/** Two dozen weights need no more examples than this from each group. */
const MAX_CALIBRATION_SYLLABLES = 2000;

/** What judges one fold or, in a model for new files, all of them. */
export interface Jury {
  /** The groups that it knows nothing of. */
  readonly leftOut: readonly number[];
  readonly convention: Convention;
  readonly combiners: readonly Combiner[];
}

export interface ToneModel {
  readonly counts: ToneCounts;
  /** Empty when too little has F0. */
  readonly listeners: readonly Listener[];
  readonly juries: readonly Jury[];
}

export const toneModelSchema: v.GenericSchema<unknown, ToneModel> = v.object({
  counts: countsSchema,
  listeners: v.array(listenerSchema),
  juries: v.pipe(
    v.array(
      v.object({
        leftOut: v.array(v.number()),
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
  return speech.syllables.some(({ tone }) => tone);
}

/** The k-th jury knows nothing of the k-th fold. */
export function trainToneFolds(folds: Folds, cancellation: Cancellation): ToneModel | NotEnoughEvidence {
  return trainToneModel(
    folds,
    folds.map((_takes, fold) => [fold]),
    cancellation,
  );
}

function tonedCount(takes: readonly Take[]): number {
  return sum(takes.map(({ speech }) => speech.syllables.filter(({ tone }) => tone).length));
}

/** @param exclusions For each jury, the groups that it must know nothing of. */
export function trainToneModel(
  groups: readonly (readonly Take[])[],
  exclusions: readonly (readonly number[])[],
  cancellation: Cancellation,
): ToneModel | NotEnoughEvidence {
  const knownTo = (leftOut: readonly number[]): number[] =>
    [...groups.keys()].filter((group) => !leftOut.includes(group) && groups[group].length > 0);
  const sizes = groups.map(tonedCount);
  const fewest = Math.min(...exclusions.map((leftOut) => sum(knownTo(leftOut).map((group) => sizes[group]))));
  if (fewest < MIN_SYLLABLES) {
    const where = exclusions.length > 1 ? ' outside each file that is judged' : '';
    return {
      missing: `${countOf(MIN_SYLLABLES, 'toned syllable')} are needed${where}, and there are ${fewest}`,
    };
  }

  const withGroup = (leftOut: readonly number[], group: number): number[] => [...leftOut, group].sort();
  const pairs = new Map(
    exclusions
      .flatMap((leftOut) => knownTo(leftOut).map((group) => withGroup(leftOut, group)))
      .map((pair) => [pair.join(), pair]),
  );
  const sources = {
    counts: countTones(groups),
    listeners: trainListeners(groups, [...pairs.values()], cancellation),
  };
  const juries = exclusions.map((leftOut): Jury => {
    const examples = knownTo(leftOut).flatMap((group) =>
      firstTakes(groups[group], MAX_CALIBRATION_SYLLABLES).flatMap((take) => {
        cancellation.check();
        return examplesOf(take, gatherEvidence(sources, take, withGroup(leftOut, group)));
      }),
    );
    const convention = detectConvention(knownTo(leftOut).flatMap((group) => groups[group]));
    return { leftOut, convention, combiners: trainCombiners(examples, cancellation) };
  });
  return { ...sources, juries };
}

/** The listeners that never heard some groups. */
export function listenersWithout(
  { listeners }: Pick<ToneModel, 'listeners'>,
  leftOut: readonly number[],
): Listener[] {
  return listeners.filter((listener) => leftOut.every((group) => listener.leftOut.includes(group)));
}

/** The evidence about each syllable, from sources that know nothing of some groups. It reads no tone. */
export function gatherEvidence(
  sources: Omit<ToneModel, 'juries'>,
  take: Take,
  leftOut: readonly number[],
): Evidence[] {
  const listeners = listenersWithout(sources, leftOut);
  const hearing: Hearing | undefined =
    listeners.length > 0 && canModel(take) ? listen(listeners, take) : undefined;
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
    tone ? [{ ...evidence[index], tone: tone.value }] : [],
  );
}
