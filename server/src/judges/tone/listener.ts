// What the sound says about tones: a CDTM's posteriors, and a network's, from the contour beside its neighbours.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { sum } from '../../base/numbers';
import { type Sound, TONES } from '../../models/cdm/context';
import { posteriors } from '../../models/cdm/lattice';
import { type CdmModel, cdmSchema } from '../../models/cdm/model';
import { logProbabilities, type Network, networkSchema, trainNetwork } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { sampleTakes } from '../cross-fitting';
import type { Folds } from '../judge';
import { type Labelling, pauseJunctures, tonesOf } from '../cdm/contexts';
import { latticeOf } from '../cdm/decode';
import { canModel, type HeardTake, soundOf } from '../cdm/sound';
import { trainCdmFolds } from '../cdm/train';
import { unitsOf } from '../cdm/units';
import { CONTOUR_WIDTH, contourFeatures } from './contour';

const MIN_HEARD_SYLLABLES = 150;
/** A network takes about this many steps, whatever the size of the corpus. */
const NETWORK_STEPS = 40_000;
const [MIN_EPOCHS, MAX_EPOCHS] = [3, 40];
const MAX_LEAVES = 400;
/** From each group. So small a CDTM needs no more, and its statistics take 2 kB a syllable. */
const MAX_CDM_SYLLABLES = 4000;

/** Keeps one confident model from overruling all else. */
const MIN_PROBABILITY = 1e-4;

export interface Listener {
  readonly network: Network;
  readonly cdm: CdmModel;
}

export const listenerSchema: v.GenericSchema<unknown, Listener> = v.object({
  network: networkSchema(CONTOUR_WIDTH, TONES.length),
  cdm: cdmSchema,
});

/** Five log probabilities for each syllable, from each kind of model. */
export interface Hearing {
  readonly network: Float32Array;
  readonly cdm: Float32Array;
}

/** Positions come from pauses alone, so a model serves files with any tiers, and owes nothing to break labels. */
export function labellingByPauses(take: Take): Labelling {
  return { tones: tonesOf(take), junctures: pauseJunctures(take.speech) };
}

/** For each group, a listener that never heard it; none if any would have too little to learn from. */
export function trainListeners(groups: Folds, cancellation: Cancellation): Listener[] {
  const examples = groups.map((takes) => takes.filter(canModel).flatMap(examplesOf));
  const choices = groups.map((_takes, leftOut) => [...groups.keys()].filter((group) => group !== leftOut));
  if (choices.some((chosen) => sum(chosen.map((group) => examples[group].length)) < MIN_HEARD_SYLLABLES))
    return [];
  // Beside the network, deep trees and re-estimating the flat start gain nothing.
  const options = {
    labelling: labellingByPauses,
    recipe: { passes: [0], mdlFactor: 1, minSegments: 15, leafBudget: MAX_LEAVES, parentFrames: 30 },
  };
  const sample = groups.map((takes) => sampleTakes(takes.filter(canModel), MAX_CDM_SYLLABLES));
  const cdms = trainCdmFolds(sample, 'tone', cancellation, options);
  if ('missing' in cdms) return [];

  return choices.map((chosen, index) => {
    const own = chosen.flatMap((group) => examples[group]);
    const rows = new Float32Array(own.length * CONTOUR_WIDTH);
    own.forEach(({ row }, at) => rows.set(row, at * CONTOUR_WIDTH));
    const labels = Uint8Array.from(own, ({ tone }) => tone - 1);
    const epochs = Math.max(MIN_EPOCHS, Math.min(MAX_EPOCHS, Math.round(NETWORK_STEPS / own.length)));
    const data = { rows, labels, width: CONTOUR_WIDTH, classCount: TONES.length };
    return {
      network: trainNetwork(data, { epochs, seed: index }, cancellation),
      cdm: cdms[index],
    };
  });
}

/** Most edits leave the syllables' phones and times alone, and with them all that is heard. */
const hearings = new WeakMap<Sound, { listeners: readonly Listener[]; shape: string; hearing: Hearing }>();

/** The mean opinion of some listeners, of whom there is at least one. It reads no tone. */
export function listen(listeners: readonly Listener[], take: HeardTake): Hearing {
  const sound = soundOf(take);
  const shape = unitsOf(take.speech, 'tone')
    .map(({ phone, start, end }) => `${phone} ${start} ${end}`)
    .join();
  const known = hearings.get(sound);
  const areSame = known?.listeners.length === listeners.length && known.listeners[0] === listeners[0];
  if (areSame && known.shape === shape) return known.hearing;
  const hearing = listenAfresh(listeners, take);
  hearings.set(sound, { listeners, shape, hearing });
  return hearing;
}

function listenAfresh(listeners: readonly Listener[], take: HeardTake): Hearing {
  const size = take.speech.syllables.length * TONES.length;
  const hearing = { network: new Float32Array(size), cdm: new Float32Array(size) };
  const add = (total: Float32Array, logs: ArrayLike<number>): void => {
    for (let at = 0; at < size; at++)
      total[at] += Math.max(logs[at], Math.log(MIN_PROBABILITY)) / listeners.length;
  };
  const junctures = pauseJunctures(take.speech);
  for (const { network, cdm } of listeners) {
    add(hearing.network, logProbabilities(network, featuresOf(take)));
    const marginals = posteriors(latticeOf(cdm, take, { junctures }));
    add(
      hearing.cdm,
      marginals.flatMap(({ tones }) => tones.slice(1).map(Math.log)),
    );
  }
  return hearing;
}

const features = new WeakMap<Take, Float32Array>();

function featuresOf(take: HeardTake): Float32Array {
  let rows = features.get(take);
  if (!rows) features.set(take, (rows = contourFeatures(take)));
  return rows;
}

function examplesOf(take: HeardTake): { row: Float32Array; tone: number }[] {
  const rows = featuresOf(take);
  return take.speech.syllables.flatMap(({ tone }, index) =>
    tone
      ? [{ row: rows.subarray(index * CONTOUR_WIDTH, (index + 1) * CONTOUR_WIDTH), tone: tone.value }]
      : [],
  );
}
