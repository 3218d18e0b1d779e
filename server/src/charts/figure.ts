import type { Config, TopLevelSpec } from 'vega-lite';
import { shorten } from '../base/text';
import { type ChartColours, PRINT_COLOURS } from '../protocol/charts';

export type Row = Readonly<Record<string, string | number | boolean | null | undefined>>;

export interface Figure {
  readonly title: string;
  readonly spec: TopLevelSpec;
  /** The lines under the title: what the marks mean, and what else a reader should know. */
  readonly key?: readonly string[];
  readonly notes: readonly string[];
  /** For a figure that cannot just be stretched. */
  readonly redraw?: (scale: Scale) => Figure;
  /** The data as one tidy table, for export. */
  readonly rows: readonly Row[];
}

/** How much wider and higher than usual the panels are. */
export interface Scale {
  readonly x: number;
  readonly y: number;
}

export const PADDING = 12;

/** A mark that leads to speech. `source` is an index into the list that the caller keeps. */
export interface Sourced {
  readonly source?: number;
}

export const SEMITONES_TITLE = 'F0 (semitones re 100 Hz)';

/** Refers to one of the colour parameters that `themed` adds. */
export function colour(name: keyof ChartColours): { expr: string } {
  return { expr: name };
}

/** Okabe and Ito's colour-blind-safe palette, without the yellow, which is lost on white. */
export const PALETTE = [
  colour('primary'),
  colour('secondary'),
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  colour('ink'),
  colour('muted'),
];

const GUIDE_TEXT = {
  labelColor: colour('ink'),
  labelFontSize: 11,
  titleColor: colour('ink'),
  titleFontSize: 12,
  titleFontWeight: 'normal',
} as const;

const CONFIG: Config = {
  font: 'Helvetica, Arial, sans-serif',
  view: { stroke: null },
  title: {
    anchor: 'start',
    color: colour('ink'),
    fontSize: 15,
    offset: 14,
    subtitleColor: colour('muted'),
    subtitlePadding: 5,
  },
  axis: {
    ...GUIDE_TEXT,
    domainColor: colour('muted'),
    tickColor: colour('muted'),
    gridColor: colour('faint'),
    titlePadding: 8,
  },
  legend: { ...GUIDE_TEXT, symbolOpacity: 1, labelLimit: 220 },
  header: { ...GUIDE_TEXT, labelFontSize: 12 },
  text: { color: colour('ink') },
};

/** Gives a spec the look that all charts share. */
export function themed(spec: TopLevelSpec): TopLevelSpec {
  const colours = Object.entries(PRINT_COLOURS).map(([name, value]) => ({ name, value }));
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    background: colour('paper'),
    padding: PADDING,
    ...spec,
    params: [...colours, ...(spec.params ?? [])],
    config: CONFIG,
  } as TopLevelSpec;
}

export function figure(title: string, notes: string[], body: TopLevelSpec, rows: readonly Row[]): Figure {
  return { title, notes, spec: themed({ title: heading(title, notes), ...body }), rows };
}

type Heading = Extract<TopLevelSpec['title'], { text: unknown }>;

/** Vega draws no subtitle without a title, so the lines then take its place. */
export function heading(title: string | undefined, lines: readonly string[]): Heading | undefined {
  const subtitle = lines.length > 0 ? lines.map(oneLine) : undefined;
  if (title !== undefined) return { text: oneLine(title), subtitle };
  return subtitle && { text: subtitle, fontSize: 12, fontWeight: 'normal', color: colour('muted') };
}

/** Labels may hold line breaks and control characters, which SVG cannot. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]+/gu, ' ');
}

export function shortened(text: string, mostCharacters: number): string {
  return shorten(oneLine(text), mostCharacters);
}

/** Null for NaN, which JSON lacks. */
export function rounded(value: number, decimals: number): number | null {
  return Number.isFinite(value) ? Number(value.toFixed(decimals)) : null;
}

/** Evenly spaced values as rows, with time as a percentage of the whole. */
export function shapeRows(shape: ArrayLike<number>): { percent: number | null; st: number | null }[] {
  return Array.from(shape, (st, index) => ({
    percent: rounded((100 * index) / Math.max(1, shape.length - 1), 1),
    st: rounded(st, 2),
  }));
}

export const PERCENT_AXIS = {
  field: 'percent',
  type: 'quantitative',
  title: 'Time (% of duration)',
  scale: { domain: [0, 100] as number[] },
  axis: { grid: false, values: [0, 50, 100] as number[] },
} as const;
