// Each syllable's F0, loudness and length beside its neighbours', as the features of a network. Nothing here reads a tone.
import { derived } from '../../base/collections';
import { clamp, mean } from '../../base/numbers';
import type { FrameRange } from '../../models/cdm/chain';
import { endsRun } from '../../prosody/phrases';
import { framesOf, type HeardTake, soundOf } from '../cdm/sound';
import { finalStart } from '../cdm/units';
import type { FeatureNames } from '../features';
import { partMeans, withGapsFilled } from './final-pitch';

/** A row of features for each syllable. F0 is in the speaker's deviations, mostly from the syllable's own level. */
export interface Contours {
  readonly names: FeatureNames;
  readonly rows: Float32Array;
}

/** Syllables on each side that set the local register, loudness and tempo. */
const LOCAL_SYLLABLES = 4;
/** About half a second, centred on the final. */
const [WINDOW_FRAMES, WINDOW_PARTS] = [48, 12];
const ONSET_CLASSES = [0, 1, 2, 3, 4];
const NO_FRAMES: FrameRange = { from: 0, to: 0 };

/** They are the same for every take. */
const names: [source: string, name: string][] = [];

/** @param onsets As in `ToneText`. */
export function contoursOf(take: HeardTake, onsets: readonly number[]): Contours {
  const { speech, energyDb = [], voice } = take;
  const { syllables } = speech;
  const sound = soundOf(take);
  const splits = syllables.map((syllable) => finalStart(speech, syllable));
  const initials = syllables.map(({ start }, at) => framesOf({ start, end: splits[at] }, sound));
  const finals = syllables.map(({ end }, at) => framesOf({ start: splits[at], end }, sound));
  const deviationDb = voice.energy?.deviationDb ?? NaN;

  const pitch = finals.map((final) => partMeans(sound.pitch, final, 1)[0]);
  const energy = finals.map((final) => partMeans(energyDb, final, 1)[0] / deviationDb);
  const duration = syllables.map(({ start, end }) => Math.log(Math.max(0.02, end - start)));
  const [pitchSoFar, pitchToCome] = [
    withGapsFilled(pitch.slice()),
    withGapsFilled(pitch.toReversed()).reverse(),
  ];

  const values: number[] = [];
  syllables.forEach(({ final: spelling }, at) => {
    const isNaming = names.length === 0;
    let source = 'syllable';
    const put = (name: string, value: number | boolean | undefined): void => {
      if (isNaming) names.push([source, name]);
      values.push(Number(value));
    };
    const putParts = (name: string, parts: readonly number[], origin = 0, unit = 1): void => {
      for (let part = 0; part < parts.length; part++)
        put(isNaming ? name + part : name, parts[part] / unit - origin);
    };
    const shape = (range = NO_FRAMES, count = 1): number[] =>
      withGapsFilled(partMeans(sound.pitch, range, count));
    const voicing = (range = NO_FRAMES, count = 1): number[] =>
      partMeans(sound.pitch, range, count, 'presence');
    const putEnvelope = (range = NO_FRAMES, count = 1): void =>
      putParts('envelope', partMeans(energyDb, range, count), energy[at], deviationDb);
    const putOnset = (index: number): void =>
      putParts(
        'onset',
        ONSET_CLASSES.map((kind) => Number(onsets[index] === kind)),
      );
    const [register, loudness, tempo] = [pitch, energy, duration].map((own) =>
      mean(nearby(own, at, LOCAL_SYLLABLES)),
    );
    const [final, level] = [finals[at], Number.isFinite(pitch[at]) ? pitch[at] : register];

    const own = shape(final, 10);
    put('pitch', pitch[at]);
    put('height', pitch[at] - register);
    putParts('shape', own, level);
    putParts(
      'slope',
      own.slice(1).map((value, part) => clamp(value - own[part], -0.6, 0.6)),
    );
    putParts('initialShape', shape(initials[at], 3), level);
    putParts('voicing', voicing(final, 6));
    putParts('initialVoicing', voicing(initials[at], 2));
    putParts('doubt', partMeans(take.pitch.doubtful, final, 3));
    putEnvelope(final, 6);
    put('loudness', energy[at] - loudness);
    put('duration', duration[at] - tempo);
    put('finalDuration', Math.log(final.to - final.from + 1));
    put('fromStart', Math.log(Math.min(at, 12) + 1));
    put('toEnd', Math.log(Math.min(syllables.length - at, 12)));
    putOnset(at);
    // Close vowels have a higher intrinsic F0 than open ones.
    put('isClose', /^[iuyvɨɯɪʊω]/.test(spelling));
    put('isOpen', /^[aɑɐæ]/.test(spelling));
    put('hasNasalCoda', /ng?r?$|.[mŋ]$/.test(spelling));

    // Where boundaries are astray or a neighbour has no F0, these still show the melody around the syllable.
    source = 'around';
    const first = ((final.from + final.to) >> 1) - WINDOW_FRAMES / 2;
    putParts('pitch', shape({ from: first, to: first + WINDOW_FRAMES }, WINDOW_PARTS), register);
    put('voicedBefore', pitchSoFar[at - 1] - level);
    put('voicedAfter', pitchToCome[at + 1] - level);
    put('highest', Math.max(...nearby(pitch, at, 3)) - level);
    put('lowest', Math.min(...nearby(pitch, at, 3)) - level);

    for (const step of [-1, 1]) {
      const other = at + step;
      source = step < 0 ? 'before' : 'after';
      put('isCutOff', other < 0 || endsRun(syllables, Math.min(at, other)));
      putParts('shape', shape(finals[other], 6), level);
      putParts('initialShape', shape(initials[other], 2), level);
      putParts('voicing', voicing(finals[other], 3));
      putEnvelope(finals[other], 2);
      put('duration', duration[other] - tempo);
      put('pitchBeyond', pitch[other + step] - level);
    }
    putOnset(at + 1);
  });
  return { names, rows: new Float32Array(values) };
}

/** Some syllables' rows, with the features that a model reads. One that is lacking is NaN. */
export function selectRows(
  { names, rows }: Contours,
  wanted: FeatureNames,
  syllables: readonly number[],
): Float32Array {
  // The first syllable that is measured names the features.
  if (syllables.length === 0) return new Float32Array();
  const places = placesOf(wanted);
  const table = new Float32Array(syllables.length * places.length);
  for (let row = 0, at = 0; row < syllables.length; row++)
    for (const place of places) table[at++] = place < 0 ? NaN : rows[syllables[row] * names.length + place];
  return table;
}

const placesOf = derived((wanted: FeatureNames) =>
  wanted.map(([source, name]) => names.findIndex((own) => own[0] === source && own[1] === name)),
);

/** The known values within some places of one; NaN alone if there are none. */
function nearby(values: readonly number[], at: number, reach: number): number[] {
  const known = values.slice(Math.max(0, at - reach), at + reach + 1).filter(Number.isFinite);
  return known.length > 0 ? known : [NaN];
}
