import { type Row, rounded, shapeRows, type Sourced } from './figure';

/** The mean of some contours. */
export interface Spread extends Sourced {
  readonly count: number;
  /** Evenly spaced, in semitones from the speaker's mean. */
  readonly means: ArrayLike<number>;
  readonly deviations: ArrayLike<number>;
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
