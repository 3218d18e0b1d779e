import { mean, median } from '../../base/numbers';
import { hzToSt, type TimeRange } from '../../base/units';
import { middleOf } from '../../prosody/draft';
import type { Take } from '../../prosody/take';
import { frameAt } from '../../signal/acoustics';
import { beatsOf } from './beats';
import { type Column, column, known, minus, shifted, squashed, surroundings } from './columns';

/** How far the neighbourhoods reach, in beats: about a phrase, and about a foot or two. */
export const [WIDE, NEAR] = [7, 3];
/** A voice is never taken to vary by less, which would blow up small differences. */
const LEAST_DEVIATION_ST = 1;

/** F0 and loudness at each beat, relative to the speaker's means. */
interface Heard {
  readonly vowelSt: Column;
  readonly middleSt: Column;
  readonly firstSt: Column;
  readonly lastSt: Column;
  readonly rangeSt: Column;
  readonly peakDb: Column;
  readonly meanDb: Column;
}

export function hear(take: Take): Heard {
  const beats = beatsOf(take.speech);
  const { pitch, energyDb = new Float32Array(), voice } = take;
  const st = pitch?.hz.map((hz, at) => (pitch.doubtful[at] ? NaN : hzToSt(hz) - (voice?.meanSt ?? NaN)));
  const within = (frames: Float32Array, { start, end }: TimeRange): Float32Array =>
    known(frames.subarray(frameAt(start, frames.length), frameAt(end, frames.length)));
  const stIn = (range: TimeRange): Float32Array => within(st ?? new Float32Array(), range);
  const centreSt = (range: TimeRange, whole: Float32Array): number => {
    const [middle, reach] = [middleOf(range), Math.max(0.005, (range.end - range.start) / 6)];
    const centre = stIn({ start: middle - reach, end: middle + reach });
    return mean(centre.length > 0 ? centre : whole);
  };
  const highest = (values: Float32Array): number => values.reduce((a, b) => Math.max(a, b), values[0] ?? NaN);
  const contours = beats.map(stIn);
  const levels = beats.map((beat) => within(energyDb, beat));
  const meanDb = voice?.energy?.meanDb ?? NaN;
  return {
    vowelSt: column(beats, (beat, at) => centreSt(beat.nucleus ?? beat, contours[at])),
    middleSt: column(beats, (beat, at) => centreSt(beat, contours[at])),
    firstSt: column(contours, (contour) => contour.at(0) ?? NaN),
    lastSt: column(contours, (contour) => contour.at(-1) ?? NaN),
    rangeSt: column(contours, (contour) => highest(contour) + highest(contour.map((value) => -value))),
    peakDb: column(levels, (level) => highest(level) - meanDb),
    meanDb: column(levels, (level) => mean(level) - meanDb),
  };
}

export function soundColumns(take: Take): Column[] {
  const { vowelSt, middleSt, firstSt, lastSt, rangeSt, peakDb, meanDb } = hear(take);
  const everywhere = (value: number): Column => new Float32Array(vowelSt.length).fill(value);
  const above = (values: Column, step: number): Column => squashed(minus(values, shifted(values, step)));
  const deviationSt = Math.max(LEAST_DEVIATION_ST, take.voice?.deviationSt ?? NaN);
  const usualStepSt = median(known(minus(vowelSt, shifted(vowelSt, 1))).map(Math.abs));
  const around = surroundings(vowelSt, WIDE);
  return [
    vowelSt,
    middleSt,
    firstSt,
    lastSt,
    squashed(rangeSt),
    vowelSt.map((st) => st / deviationSt),
    everywhere(deviationSt),
    everywhere(usualStepSt),
    ...[-3, -2, -1, 1, 2, 3].map((step) => above(vowelSt, step)),
    ...[-2, -1, 1, 2].map((step) => above(middleSt, step)),
    ...[-1, 1].map((step) => above(middleSt, step).map(Math.abs)),
    ...[-1, 1].map((step) => minus(middleSt, shifted(middleSt, step)).map((st) => st / (usualStepSt + 0.5))),
    squashed(minus(vowelSt, around.mean)),
    squashed(minus(vowelSt, surroundings(vowelSt, NEAR).max)),
    around.deviation,
    peakDb,
    meanDb,
    ...[-1, 1].map((step) => minus(peakDb, shifted(peakDb, step))),
    minus(peakDb, surroundings(peakDb, NEAR).mean),
  ];
}
