import { sum } from '../../base/numbers';
import type { Juncture } from '../../models/cdm/context';
import { stylisedPitch } from '../../models/cdm/inspect';
import type { CdmModel } from '../../models/cdm/model';
import type { Run } from '../../prosody/speech';
import type { PitchPoint } from '../judge';
import { contextsOf, type Labelling, labellingOf, prosodiesOf } from './contexts';
import { type HeardTake, hzOf } from './sound';
import { unitsOf } from './units';

/** Another tone for one syllable, or another juncture after it. */
interface Change {
  readonly syllable: number;
  readonly tone?: number;
  readonly juncture?: Juncture;
}

/** Neighbours on each side whose labels bear on a syllable's context. */
const CONTEXT_SYLLABLES = 2;

/** The F0 that a model expects over some syllables, in the take's voice: a point for each mostly voiced state. */
export function expectedPitch(
  model: CdmModel,
  take: HeardTake,
  run: Run,
  change?: Change,
  labelling: Labelling = labellingOf(take, model.tones),
): PitchPoint[] {
  const changed = {
    tones: labelling.tones.map((tone, index) => (index === change?.syllable ? (change.tone ?? tone) : tone)),
    junctures: labelling.junctures.map((juncture, index) =>
      index === change?.syllable ? (change.juncture ?? juncture) : juncture,
    ),
  };
  const units = unitsOf(take.speech, model.focus).filter(
    ({ syllable }) =>
      syllable >= Math.max(0, run.from - CONTEXT_SYLLABLES) && syllable < run.to + CONTEXT_SYLLABLES,
  );
  return contextsOf(units, prosodiesOf(take.speech, changed)).flatMap((context, index) => {
    const { start, end, syllable } = units[index];
    if (syllable < run.from || syllable >= run.to) return [];
    const states = stylisedPitch(model, context);
    const stays = states.map(({ frames }) => frames);
    return states.flatMap(({ pitch, voicing, frames }, state) => {
      const share = (sum(stays.slice(0, state)) + frames / 2) / sum(stays);
      return voicing < 0.5 ? [] : [{ time: start + share * (end - start), hz: hzOf(pitch, take.voice) }];
    });
  });
}
