// What speaks for each tone of each syllable. Nothing here reads a take's own tones.
import type { ToneCues } from '../../languages/lexicon';
import { canModel } from '../cdm/sound';
import type { Column, Features } from '../features';
import { type AcousticModel, acousticScores } from './acoustic';
import { countFeatures, type CountModel } from './counts';
import type { Observation } from './observation';

/** What was learnt without one group of files. */
export interface Sources extends CountModel {
  /** Empty when too little has F0. */
  readonly acoustic: readonly AcousticModel[];
}

/** By source, with a row for each tone of each syllable. */
export function evidenceFor(sources: Sources, observation: Observation): Features {
  const { tones, acoustic } = sources;
  const { take, text, keys, contours } = observation;
  const columnOf = (cue: ToneCues[string]): Column => {
    const values = new Float32Array(text.spellings.length * tones.length);
    for (let row = 0, index = 0; row < values.length; index++)
      for (let tone = 1; tone <= tones.length; tone++) values[row++] = Number(cue(index, tone));
    return values;
  };
  const columnsOf = (cues: ToneCues = {}): Record<string, Column> =>
    Object.fromEntries(Object.entries(cues).map(([name, cue]) => [name, columnOf(cue)]));
  const bySyllable = countFeatures(sources, keys.syllables);
  return {
    bias: Object.fromEntries(tones.map((name, at) => [name, columnOf((_index, tone) => tone === at + 1)])),
    // Of the letters, only the contexts count: the syllable's own share takes the place of its vowel's.
    syllables: {
      ...(!text.cues && countFeatures(sources, keys.letters)),
      ...bySyllable,
      ...columnsOf(text.cues?.syllables),
    },
    morphemes: text.morphemes.some(Boolean)
      ? { ...countFeatures(sources, keys.morphemes, bySyllable.share), ...columnsOf(text.cues?.morphemes) }
      : undefined,
    sound:
      acoustic.length > 0 && contours && canModel(take)
        ? acousticScores(acoustic, take, contours)
        : undefined,
  };
}
