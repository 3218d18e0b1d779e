import { deviation, mean, median } from '../../base/numbers';
import { hzToSt, type TimeRange } from '../../base/units';
import { middleOf } from '../../prosody/draft';
import type { Take } from '../../prosody/take';
import { frameAt } from '../../signal/acoustics';
import { atSteps, type Column, shifted } from '../features';
import { type Beat, highest, known, minus, NEAR, surroundings, WIDE } from './beats';

/** A voice is never taken to vary by less, which would blow up small differences. */
const LEAST_DEVIATION_ST = 1;

/** F0 and loudness at each beat, relative to the speaker's means. */
export function hear(
  { pitch, energyDb, voice }: Take,
  beats: readonly Beat[],
): Record<'vowelSt' | 'middleSt' | 'firstSt' | 'lastSt' | 'rangeSt' | 'peakDb' | 'meanDb', number[]> {
  const knownIn = (
    { start, end }: TimeRange,
    count: number,
    valueAt: (frame: number) => number,
  ): number[] => {
    const from = frameAt(start, count);
    return known(Array.from({ length: frameAt(end, count) - from }, (_, at) => valueAt(from + at)));
  };
  const stIn = (range: TimeRange): number[] =>
    pitch && voice
      ? knownIn(range, pitch.hz.length, (at) =>
          pitch.doubtful[at] ? NaN : hzToSt(pitch.hz[at]) - voice.meanSt,
        )
      : [];
  const centreSt = (range: TimeRange, whole: number[]): number => {
    const [middle, reach] = [middleOf(range), Math.max(0.005, (range.end - range.start) / 6)];
    const centre = stIn({ start: middle - reach, end: middle + reach });
    return mean(centre.length > 0 ? centre : whole);
  };
  const contours = beats.map(stIn);
  const meanDb = voice?.energy?.meanDb ?? NaN;
  const levels = beats.map((beat) =>
    energyDb ? knownIn(beat, energyDb.length, (at) => energyDb[at] - meanDb) : [],
  );
  return {
    vowelSt: beats.map((beat, at) => centreSt(beat.nucleus ?? beat, contours[at])),
    middleSt: beats.map((beat, at) => centreSt(beat, contours[at])),
    firstSt: contours.map((contour) => contour.at(0) ?? NaN),
    lastSt: contours.map((contour) => contour.at(-1) ?? NaN),
    rangeSt: contours.map((contour) => highest(contour) + highest(contour.map((value) => -value))),
    peakDb: levels.map(highest),
    meanDb: levels.map(mean),
  };
}

export function soundFeatures(take: Take, beats: readonly Beat[]): Record<string, Record<string, Column>> {
  const { vowelSt, middleSt, firstSt, lastSt, rangeSt, peakDb, meanDb } = hear(take, beats);
  const above = (values: number[], step: number): number[] => minus(values, shifted(values, step));
  const deviationSt = Math.max(LEAST_DEVIATION_ST, take.voice?.deviationSt ?? NaN);
  const usualStepSt = median(known(above(vowelSt, 1)).map(Math.abs));
  return {
    pitch: {
      vowel: vowelSt,
      middle: middleSt,
      first: firstSt,
      last: lastSt,
      range: squashed(rangeSt),
      height: vowelSt.map((st) => st / deviationSt),
      voiceRange: beats.map(() => deviationSt),
      usualStep: beats.map(() => usualStepSt),
      ...atSteps('vowel', [-3, -2, -1, 1, 2, 3], (step) => squashed(above(vowelSt, step))),
      ...atSteps('middle', [-2, -1, 1, 2], (step) => squashed(above(middleSt, step))),
      ...atSteps('leap', [-1, 1], (step) => squashed(above(middleSt, step)).map(Math.abs)),
      ...atSteps('steps', [-1, 1], (step) => above(middleSt, step).map((st) => st / (usualStepSt + 0.5))),
      abovePhrase: squashed(minus(vowelSt, surroundings(vowelSt, WIDE, mean))),
      aboveNear: squashed(minus(vowelSt, surroundings(vowelSt, NEAR, highest))),
      phraseRange: surroundings(vowelSt, WIDE, deviation),
    },
    loudness: {
      peak: peakDb,
      mean: meanDb,
      ...atSteps('peak', [-1, 1], (step) => above(peakDb, step)),
      aboveNear: minus(peakDb, surroundings(peakDb, NEAR, mean)),
    },
  };
}

/** Compresses large differences, so that an octave error does not outweigh all else. */
function squashed(values: number[]): number[] {
  return values.map((value) => Math.sign(value) * Math.log1p(Math.abs(value)));
}
