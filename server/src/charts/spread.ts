import { deviation, mean } from '../base/numbers';
import { type Row, rounded, shapeRows, type Sourced } from './figure';

/** The mean of some contours. */
export interface Spread extends Sourced {
  readonly count: number;
  /** Evenly spaced, in semitones from the speaker's mean. */
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

/** Pauses count for nothing. */
export function spreadOf(outlines: readonly ArrayLike<number>[]): Spread {
  const steps = Array.from(outlines[0], (_, step) =>
    outlines.map((outline) => outline[step]).filter(Number.isFinite),
  );
  return { count: outlines.length, means: steps.map(mean), deviations: steps.map(deviation) };
}

export const SPEAKER_F0_AXIS = {
  field: 'st',
  type: 'quantitative',
  title: "F0 (semitones re speaker's mean)",
};

/** `low` and `high` lie one standard deviation from the mean. */
export function spreadRows({ count, means, deviations, source }: Spread): Row[] {
  return shapeRows(means).map((row, step) => ({
    ...row,
    count,
    deviation: rounded(deviations[step], 2),
    low: rounded(means[step] - deviations[step], 2),
    high: rounded(means[step] + deviations[step], 2),
    source,
  }));
}

/** One of those rows, as an exported table names its columns. */
export function exportedSpread({ percent, st, deviation }: Row): Row {
  return { time_percent: percent, mean_st: st, sd_st: deviation };
}
