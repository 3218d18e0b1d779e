import { clamp } from '../base/numbers';
import { widthInEms } from './text-width';

/** In pixels. */
const FONT_SIZE = { least: 8, most: 12 };
const GAP = 2;
/** A label that is cut keeps at least about one letter before its "…". */
const NARROWEST_CUT = 14;

export interface LabelSlot {
  readonly text: string;
  /** Its interval, in pixels; for a point, both are its place. */
  readonly left: number;
  readonly right: number;
}

export interface FittedLabel {
  readonly fontSize: number;
  /** The width to cut it at; 0 for none. */
  readonly limit: number;
  readonly fit: 'whole' | 'cut' | 'absent';
}

/** Fits a row of centred labels, in order of time. One that is too long may reach into room that its neighbours leave. */
export function fitLabels(slots: readonly LabelSlot[]): FittedLabel[] {
  const labels = slots
    .map(({ text, left, right }, index) => ({
      index,
      left,
      right,
      centre: (left + right) / 2,
      ems: widthInEms(text),
    }))
    .filter(({ ems }) => ems > 0);
  const fitted: FittedLabel[] = slots.map(() => ({ fontSize: FONT_SIZE.most, limit: 0, fit: 'whole' }));
  type Label = (typeof labels)[number];
  const sizeIn = (width: number, { ems }: Label): number =>
    clamp(width / ems, FONT_SIZE.least, FONT_SIZE.most);
  const fitsInside = (label: Label): boolean => label.ems * FONT_SIZE.least <= label.right - label.left - GAP;
  // Two labels that both want more than their intervals share what lies between these.
  const reachTowards = (own: Label, other: Label | undefined): number => {
    if (!other) return Infinity;
    const [distance, otherWidth] = [Math.abs(other.centre - own.centre), other.right - other.left];
    if (fitsInside(other)) return distance - (other.ems * sizeIn(otherWidth - GAP, other)) / 2;
    return (distance + (own.right - own.left - otherWidth) / 2) / 2;
  };

  labels.forEach((label, at) => {
    const width = label.right - label.left;
    const reach = Math.min(reachTowards(label, labels[at - 1]), reachTowards(label, labels[at + 1]));
    const room = 2 * reach - GAP;
    const fontSize = sizeIn(width > 0 ? Math.min(room, width - GAP) : room, label);
    const isWhole = label.ems * fontSize <= Math.max(room, width) + 1e-6;
    const fit = isWhole ? 'whole' : room >= NARROWEST_CUT ? 'cut' : 'absent';
    fitted[label.index] = { fontSize, limit: fit === 'cut' ? room : 0, fit };
  });
  return fitted;
}
