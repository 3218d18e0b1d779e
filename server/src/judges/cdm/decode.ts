import { groupBy } from '../../base/collections';
import type { TimeRange } from '../../base/units';
import {
  type Juncture,
  junctureBetween,
  MONO,
  PHRASE_FINAL,
  WORD_FINAL,
  POSITIONS,
  positionsOf,
  NO_TONE,
  toneNumbers,
} from '../../models/cdm/context';
import { bestPath, type Posterior, posteriors, type Step } from '../../models/cdm/lattice';
import type { CdmModel } from '../../models/cdm/model';
import { rescore } from '../../models/cdm/rescore';
import type { Prosody } from '../../models/cdm/scorer';
import { endsRun } from '../../prosody/phrases';
import { type Labelling, segmentsOf, tonesOf } from './contexts';
import { type HeardTake, soundOf } from './sound';
import { type Unit, unitsOf } from './units';

/** What is left of a log-likelihood when its frames and streams are no longer taken for independent. */
const ACOUSTIC_SCALE = 0.1;

/** No word goes on across a pause. */
const WORD_ENDS = [WORD_FINAL, PHRASE_FINAL, MONO];

/** What was said when: from the labels, or from a recogniser. */
export interface Transcript {
  readonly syllables: readonly TimeRange[];
  readonly units: readonly Unit[];
}

/** Scores every candidate for a take's syllables. Tones or junctures that are not given are enumerated. */
export function latticeOf(
  model: CdmModel,
  take: HeardTake,
  known: Partial<Labelling>,
  { syllables, units }: Transcript = {
    syllables: take.speech.syllables,
    units: unitsOf(take.speech, model.focus),
  },
): Step[] {
  const segments = segmentsOf(take, units, []);
  const bySyllable = groupBy(units.keys(), (unit) => units[unit].syllable);
  const tones = model.tones.length > 0 ? toneNumbers(model.tones) : [NO_TONE];
  const positions = known.junctures && positionsOf(known.junctures);
  const open = syllables.map((_syllable, index) => ({
    segments: (bySyllable.get(index) ?? []).map((unit) => segments[unit]),
    tones: known.tones ? [known.tones[index]] : tones,
    positions: positions ? [positions[index]] : endsRun(syllables, index) ? WORD_ENDS : POSITIONS,
    endsRun: endsRun(syllables, index),
  }));
  return rescore(model, soundOf(take), open, ACOUSTIC_SCALE);
}

/** Tone rescoring (3.2.1): the best tone path, from the phones and their boundaries alone. */
export function recogniseTones(model: CdmModel, take: HeardTake, transcript?: Transcript): number[] {
  return bestPath(latticeOf(model, take, {}, transcript)).map(({ tone }) => tone);
}

interface Labelled extends Prosody {
  /** After the syllable. */
  readonly juncture: Juncture;
  readonly posterior: Posterior;
}

/** Each syllable's prosody on the best path, with the posteriors of all. What is not given is not read. */
export function labelSyllables(model: CdmModel, take: HeardTake, known: Partial<Labelling> = {}): Labelled[] {
  const steps = latticeOf(model, take, known);
  const marginals = posteriors(steps);
  return bestPath(steps).map((own, index, path) => ({
    ...own,
    juncture: index + 1 < path.length ? junctureBetween(own.position, path[index + 1].position) : 2,
    posterior: marginals[index],
  }));
}

/** Position labelling (3.3). It reads phones and tones, and never a break or a word. */
export function labelJunctures(model: CdmModel, take: HeardTake): Labelled[] {
  return labelSyllables(model, take, { tones: tonesOf(take, model.tones) });
}
