import type { Failure } from '../../base/errors';
import { clamp, mean } from '../../base/numbers';
import { shorten } from '../../base/text';
import type { TimeRange } from '../../base/units';
import { codeOf } from '../../melody/code';
import type { Melody } from '../../melody/melody';
import { OUTLINE_POINTS, outlineOf, SHAPE_BYTES, shapeOf } from '../../melody/shape';
import type { Stretch } from '../../melody/units';
import { contourOfCode } from '../../melody/written-code';
import type { Unit } from '../../protocol/melody';
import { FRAME_STEP_SEC, frameTime } from '../../signal/acoustics';

/** A corpus without sound has one level: the lines of its `.melody` files. */
export type Level = Unit | 'line';

/** One stretch of speech with its melody. A line of a `.melody` file runs from its index to the next. */
export interface Contour extends TimeRange {
  readonly path: string;
  /** The tier of which it is an item. */
  readonly tier?: number;
  readonly speaker: string;
  readonly label: string;
  /** Empty where it has no F0. */
  readonly code: string;
  /** Semitones from the speaker's mean, at even steps, for pictures. NaN in pauses. */
  readonly outline: Float32Array;
  /** What the contour measure compares. */
  readonly shape: Int8Array;
  /** Drawn from a code, so without loudness and context. */
  readonly isDrawn?: boolean;
}

/** One speaker's contours of one level in one file, a column for each field, as a corpus may have a million. */
export interface ContourTable {
  readonly path: string;
  readonly speaker: string;
  readonly starts: Float64Array;
  readonly ends: Float64Array;
  readonly tiers: Int16Array;
  readonly labels: readonly string[];
  readonly codes: readonly string[];
  readonly outlines: Int8Array;
  readonly shapes: Int8Array;
  /** What the learned embedding is trained on: see melody/variation.ts. */
  readonly shapeChanges?: Int8Array;
}

export interface FileContours {
  readonly tables: Partial<Record<Level, readonly ContourTable[]>>;
  readonly failures: readonly Failure[];
}

const LONGEST_LABEL = 200;
/** Outlines are stored in quarter semitones. */
const OUTLINE_STEPS_PER_ST = 4;
const OUTLINE_GAP = -128;
const NO_TIER = -1;

/** Pauses at the ends of the range are no part of its shape. */
export function contourIn(
  path: string,
  melody: Melody,
  range: TimeRange,
  label = '',
  tier?: number,
): Contour {
  const spoken = melody.spoken(range) ?? range;
  return {
    path,
    start: range.start,
    end: range.end,
    tier,
    speaker: melody.speaker,
    label: shorten(label, LONGEST_LABEL),
    code: codeOf(melody.slopes(range)),
    outline: outlineOf(melody.contour, range).map((st) => st - melody.meanSt),
    shape: shapeOf(melody, spoken),
  };
}

/** The contour that a code describes, with no recording behind it. */
export function contourFromCode(code: string): Contour {
  const st = contourOfCode(code);
  const contour = { st, isMeasured: new Uint8Array(st.length).fill(1) };
  const range = { start: 0, end: frameTime(st.length) };
  const meanSt = mean(st);
  const outline = outlineOf(contour, range).map((value) => value - meanSt);
  return {
    ...range,
    path: '',
    speaker: '',
    label: '',
    code,
    outline,
    shape: shapeOf({ contour, meanSt }, range),
    isDrawn: true,
  };
}

export function onLine(contour: Contour, path: string, line: number, name = ''): Contour {
  return { ...contour, path, start: line, end: line + 1, label: shorten(name, LONGEST_LABEL) };
}

/** The phrases that a range holds whole or, failing those, its words, syllables or phrases. */
export function labelIn(melody: Melody, range: TimeRange): string {
  // Written times are rounded, and may reach a little into the neighbours.
  const inner = { start: range.start + FRAME_STEP_SEC / 2, end: range.end - FRAME_STEP_SEC / 2 };
  const phrases = melody.overlapping('phrase', inner);
  const isWhole = ({ start, end, label }: Stretch): boolean =>
    label !== '' && start > range.start - FRAME_STEP_SEC && end < range.end + FRAME_STEP_SEC;
  if (phrases.length > 0 && phrases.every(isWhole)) return phrases.map(({ label }) => label).join(' ');
  const levels = (['word', 'syllable', 'phrase'] as const).map((unit) => melody.overlapping(unit, inner));
  return (levels.find((items) => items.length > 0) ?? []).map(({ label }) => label).join(' ');
}

export function contoursOf(path: string, melody: Melody, stretches: readonly Stretch[]): ContourTable {
  const contours = stretches.map((item) => contourIn(path, melody, item, item.label, item.tier));
  return tableOf(path, melody.speaker, contours);
}

export function tableOf(path: string, speaker: string, contours: readonly Contour[]): ContourTable {
  const outlines = new Int8Array(contours.length * OUTLINE_POINTS);
  const shapes = new Int8Array(contours.length * SHAPE_BYTES);
  const pack = (st: number): number =>
    Number.isNaN(st) ? OUTLINE_GAP : clamp(Math.round(st * OUTLINE_STEPS_PER_ST), -127, 127);
  contours.forEach(({ outline, shape }, row) => {
    outlines.set(outline.map(pack), row * OUTLINE_POINTS);
    shapes.set(shape, row * SHAPE_BYTES);
  });
  return {
    path,
    speaker,
    starts: Float64Array.from(contours, ({ start }) => start),
    ends: Float64Array.from(contours, ({ end }) => end),
    tiers: Int16Array.from(contours, ({ tier }) => tier ?? NO_TIER),
    labels: contours.map(({ label }) => label),
    codes: contours.map(({ code }) => code),
    outlines,
    shapes,
  };
}

export function contourAt(table: ContourTable, row: number): Contour {
  const outline = table.outlines.subarray(row * OUTLINE_POINTS, (row + 1) * OUTLINE_POINTS);
  return {
    path: table.path,
    speaker: table.speaker,
    start: table.starts[row],
    end: table.ends[row],
    tier: table.tiers[row] === NO_TIER ? undefined : table.tiers[row],
    label: table.labels[row],
    code: table.codes[row],
    outline: new Float32Array(outline).map((steps) =>
      steps === OUTLINE_GAP ? NaN : steps / OUTLINE_STEPS_PER_ST,
    ),
    shape: table.shapes.subarray(row * SHAPE_BYTES, (row + 1) * SHAPE_BYTES),
  };
}
