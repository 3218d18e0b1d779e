import { mean } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { oneLine, shortened, type Sourced } from './figure';

/** One contour of the corpus, as the `neighbours` and `map` charts take it. */
export interface DrawnContour extends TimeRange, Sourced {
  /** Empty for a code that was typed. */
  readonly file: string;
  readonly label: string;
  readonly code: string;
  /** Evenly spaced semitones. */
  readonly shape: ArrayLike<number>;
}

export const CENTRED_TITLE = 'F0 (semitones re own mean)';

export const CONTOUR_TOOLTIP = [
  { field: 'label', title: 'Label' },
  { field: 'code', title: 'Code' },
  { field: 'file', title: 'File' },
  { field: 'start', title: 'Start (s)', format: '.3f' },
];

/** What `CONTOUR_TOOLTIP` shows. */
export function tooltipFields({
  file,
  start,
  label,
  code,
}: DrawnContour): Omit<DrawnContour, 'end' | 'shape'> {
  return { file: oneLine(file), start, label: shortened(label, 80), code: shortened(code, 80) };
}

/** Contours are compared by their shape, whatever the height of the voice. */
export function centred(shape: ArrayLike<number>): number[] {
  const values = Array.from(shape);
  const centre = mean(values.filter(Number.isFinite));
  return values.map((st) => st - centre);
}
