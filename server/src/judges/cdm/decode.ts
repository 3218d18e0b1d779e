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
import { bestPath, posteriors, type Step } from '../../models/cdm/lattice';
import type { CdmModel } from '../../models/cdm/model';
import { rescore } from '../../models/cdm/rescore';
import { endsRun } from '../../prosody/phrases';
import { type Labelling, segmentsOf } from './contexts';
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

export interface LabelledTone {
  readonly tone: number;
  readonly probability: number;
}

/** The same path, with each of its tones' posterior probability. */
export function labelTones(model: CdmModel, take: HeardTake): LabelledTone[] {
  const steps = latticeOf(model, take, {});
  const marginals = posteriors(steps);
  return bestPath(steps).map(({ tone }, index) => ({ tone, probability: marginals[index].tones[tone] }));
}

/** The juncture after each of some positions. */
export function juncturesFrom(positions: readonly number[]): Juncture[] {
  return positions.map((position, index) =>
    index + 1 < positions.length ? junctureBetween(position, positions[index + 1]) : 2,
  );
}
