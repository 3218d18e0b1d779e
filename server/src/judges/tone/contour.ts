// Each syllable's F0, loudness and length beside its neighbours', as the features of a network. Nothing here reads a tone.
import { clamp, mean } from '../../base/numbers';
import type { FrameRange } from '../../models/cdm/chain';
import { endsRun } from '../../prosody/phrases';
import { framesOf, type HeardTake, soundOf } from '../cdm/sound';
import { finalStart } from '../cdm/units';
import { type Column, column, type Features, shifted } from '../features';
import { partMeans, withGapsFilled } from './final-pitch';

/** Syllables on each side that set the local register, loudness and tempo. */
const LOCAL_SYLLABLES = 4;
/** About half a second, centred on the final. */
const [WINDOW_FRAMES, WINDOW_PARTS] = [48, 12];
const ONSET_CLASSES = [0, 1, 2, 3, 4];
const NO_FRAMES: FrameRange = { from: 0, to: 0 };

/** F0 is in the speaker's deviations, mostly from the syllable's own level. @param onsets As in `ToneText`. */
export function contourFeatures(take: HeardTake, onsets: readonly number[]): Features {
  const { speech, energyDb = [], voice } = take;
  const { syllables } = speech;
  const sound = soundOf(take);
  const splits = syllables.map((syllable) => finalStart(speech, syllable));
  const initials = syllables.map(({ start }, at) => framesOf({ start, end: splits[at] }, sound));
  const finals = syllables.map(({ end }, at) => framesOf({ start: splits[at], end }, sound));
  const energyOf = (range: FrameRange, count: number): number[] =>
    partMeans(energyDb, range, count).map((db) => db / (voice.energy?.deviationDb ?? NaN));

  const pitch = finals.map((final) => partMeans(sound.pitch, final, 1)[0]);
  const energy = finals.map((final) => energyOf(final, 1)[0]);
  const duration = syllables.map(({ start, end }) => Math.log(Math.max(0.02, end - start)));
  const [register, loudness, tempo] = [pitch, energy, duration].map((values) =>
    nearby(values, LOCAL_SYLLABLES).map(mean),
  );
  const level = pitch.map((own, at) => (Number.isFinite(own) ? own : register[at]));

  /** A column for each part of the initials or finals `step` syllables on. */
  const partsOf = (
    name: string,
    ranges: FrameRange[],
    step: number,
    measure: (range: FrameRange, at: number) => number[],
  ): Record<string, Column> =>
    numbered(
      name,
      syllables.map((_syllable, at) => measure(ranges[at + step] ?? NO_FRAMES, at)),
    );
  const shape = (count: number) => (range: FrameRange, at: number) =>
    withGapsFilled(partMeans(sound.pitch, range, count)).map((value) => value - level[at]);
  const voicing = (count: number) => (range: FrameRange) => partMeans(sound.pitch, range, count, 'presence');
  const envelope = (count: number) => (range: FrameRange, at: number) =>
    energyOf(range, count).map((value) => value - energy[at]);
  const onsetAt = (step: number): Record<string, Column> =>
    numbered(
      'onset',
      syllables.map((_syllable, at) => ONSET_CLASSES.map((kind) => Number(onsets[at + step] === kind))),
    );
  const neighbour = (step: -1 | 1): Record<string, Column> => ({
    isCutOff: column(
      syllables,
      (_syllable, at) => at + step < 0 || endsRun(syllables, Math.min(at, at + step)),
    ),
    ...partsOf('shape', finals, step, shape(6)),
    ...partsOf('initialShape', initials, step, shape(2)),
    ...partsOf('voicing', finals, step, voicing(3)),
    ...partsOf('envelope', finals, step, envelope(2)),
    duration: minus(shifted(duration, step), tempo),
    pitchBeyond: minus(shifted(pitch, 2 * step), level),
  });

  const shapes = finals.map(shape(10));
  return {
    syllable: {
      pitch,
      height: minus(pitch, register),
      ...numbered('shape', shapes),
      ...numbered(
        'slope',
        shapes.map((own) => own.slice(1).map((value, at) => clamp(value - own[at], -0.6, 0.6))),
      ),
      ...partsOf('initialShape', initials, 0, shape(3)),
      ...partsOf('voicing', finals, 0, voicing(6)),
      ...partsOf('initialVoicing', initials, 0, voicing(2)),
      ...partsOf('doubt', finals, 0, (range) => partMeans(take.pitch.doubtful, range, 3)),
      ...partsOf('envelope', finals, 0, envelope(6)),
      loudness: minus(energy, loudness),
      duration: minus(duration, tempo),
      finalDuration: finals.map(({ from, to }) => Math.log(to - from + 1)),
      fromStart: column(syllables, (_syllable, at) => Math.log(Math.min(at, 12) + 1)),
      toEnd: column(syllables, (_syllable, at) => Math.log(Math.min(syllables.length - at, 12))),
      ...onsetAt(0),
      // Close vowels have a higher intrinsic F0 than open ones.
      isClose: column(syllables, ({ final }) => /^[iuyvɨɯɪʊω]/.test(final)),
      isOpen: column(syllables, ({ final }) => /^[aɑɐæ]/.test(final)),
      hasNasalCoda: column(syllables, ({ final }) => /ng?r?$|.[mŋ]$/.test(final)),
    },
    // Where boundaries are astray or a neighbour has no F0, these still show the melody around the syllable.
    around: {
      ...numbered(
        'pitch',
        finals.map((final, at) =>
          shape(WINDOW_PARTS)(windowAround(final), at).map((value) => value + level[at] - register[at]),
        ),
      ),
      voicedBefore: minus(shifted(withGapsFilled(pitch), -1), level),
      voicedAfter: minus(shifted(withGapsFilled(pitch.toReversed()).reverse(), 1), level),
      highest: minus(
        nearby(pitch, 3).map((own) => Math.max(...own)),
        level,
      ),
      lowest: minus(
        nearby(pitch, 3).map((own) => Math.min(...own)),
        level,
      ),
    },
    before: neighbour(-1),
    after: { ...neighbour(1), ...onsetAt(1) },
  };
}

/** The columns `name0`, `name1`... of some rows. */
function numbered(name: string, rows: readonly (readonly number[])[]): Record<string, Column> {
  return Object.fromEntries(
    (rows[0] ?? []).map((_value, at) => [name + at, new Float32Array(rows.map((row) => row[at]))]),
  );
}

/** For each value, the known ones within some places of it; NaN alone if there are none. */
function nearby(values: readonly number[], reach: number): number[][] {
  return values.map((_value, at) => {
    const known = values.slice(Math.max(0, at - reach), at + reach + 1).filter(Number.isFinite);
    return known.length > 0 ? known : [NaN];
  });
}

function windowAround({ from, to }: FrameRange): FrameRange {
  const first = ((from + to) >> 1) - WINDOW_FRAMES / 2;
  return { from: first, to: first + WINDOW_FRAMES };
}

function minus(values: readonly number[], others: readonly number[]): number[] {
  return values.map((value, at) => value - others[at]);
}
