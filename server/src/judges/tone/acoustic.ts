// What the sound says about tones: a CDTM's posteriors, and a network's, from the contour beside its neighbours.
import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { clamp } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import type { ToneInventory } from '../../languages/language';
import { posteriors } from '../../models/cdm/lattice';
import { cdmSchema } from '../../models/cdm/model';
import { trainNetwork } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import { type Labelling, pauseJunctures, tonesOf } from '../cdm/contexts';
import { latticeOf } from '../cdm/decode';
import { QUICK_TONE_RECIPE } from '../cdm/recipes';
import type { HeardTake } from '../cdm/sound';
import { trainCdmFolds } from '../cdm/train';
import { otherThan, sampleTakes } from '../cross-fitting';
import { ensembleSchema, meanPosteriors } from '../ensemble';
import { type Column, joinRows } from '../features';
import { type Contours, selectRows } from './contour';
import type { Observation } from './observation';

const MIN_SYLLABLES = 150;
/** A network takes about this many steps, whatever the size of the corpus. */
const NETWORK_STEPS = 40_000;
const [MIN_EPOCHS, MAX_EPOCHS] = [3, 40];
/** From each group. So small a CDTM needs no more. */
const MAX_CDM_SYLLABLES = 500;
/** Keeps one confident model from overruling all else. */
const MIN_PROBABILITY = 1e-4;

export type AcousticModel = Stored<typeof acousticModelSchema>;

export const acousticModelSchema = v.object({ contour: ensembleSchema, cdm: cdmSchema });

/** Positions come from pauses alone, so a model serves files with any tiers, and owes nothing to break labels. */
export function labellingByPauses(take: Take, toneNames: readonly string[]): Labelling {
  return { tones: tonesOf(take, toneNames), junctures: pauseJunctures(take.speech) };
}

/** For each group, a model that never heard it; none if any would have too little to learn from. */
export function trainAcousticModels(
  groups: readonly (readonly Observation[])[],
  tones: ToneInventory,
  cancellation: Cancellation,
): AcousticModel[] {
  const features = groups.flat().find(({ contours }) => contours?.rows.length)?.contours?.names ?? [];
  const examples = groups.map((own) =>
    own.flatMap(({ take, contours }) => {
      const given = tonesOf(take, tones.names);
      const toned = [...given.keys()].filter((index) => given[index] > 0);
      return contours
        ? {
            take,
            rows: selectRows(contours, features, toned),
            labels: toned.map((index) => given[index] - 1),
          }
        : [];
    }),
  );
  const labels = groups.map((_own, group) =>
    Uint8Array.from(otherThan(examples, group).flatMap((own) => own.labels)),
  );
  if (labels.some(({ length }) => length < MIN_SYLLABLES)) return [];
  const sample = examples.map((own) =>
    sampleTakes(
      own.map(({ take }) => take),
      MAX_CDM_SYLLABLES,
    ),
  );
  const cdms = trainCdmFolds(sample, 'tone', cancellation, {
    labelling: labellingByPauses,
    recipe: { ...QUICK_TONE_RECIPE, tones },
  });
  if ('missing' in cdms) return [];

  return cdms.map((cdm, group) => {
    const rows = joinRows(otherThan(examples, group).map((own) => own.rows));
    const epochs = clamp(Math.round(NETWORK_STEPS / labels[group].length), MIN_EPOCHS, MAX_EPOCHS);
    const data = { rows, labels: labels[group], width: features.length, classCount: tones.names.length };
    return {
      cdm,
      contour: { features, networks: [trainNetwork(data, { epochs, seed: group }, cancellation)] },
    };
  });
}

/** The mean log probability of each tone of each syllable, by each kind of model. It reads no tone. */
export function acousticScores(
  models: readonly AcousticModel[],
  take: HeardTake,
  contours: Contours,
): Record<string, Column> {
  const [junctures, syllables] = [pauseJunctures(take.speech), [...take.speech.syllables.keys()]];
  return {
    network: meanLogs(
      models.map(({ contour }) =>
        meanPosteriors(contour.networks, selectRows(contours, contour.features, syllables)),
      ),
    ),
    cdm: meanLogs(
      models.map(({ cdm }) =>
        posteriors(latticeOf(cdm, take, { junctures })).flatMap(({ tones }) => tones.slice(1)),
      ),
    ),
  };
}

function meanLogs(scores: readonly ArrayLike<number>[]): Column {
  return Float32Array.from(
    scores[0],
    (_score, at) =>
      scores.reduce((total, own) => total + Math.log(Math.max(own[at], MIN_PROBABILITY)), 0) / scores.length,
  );
}
