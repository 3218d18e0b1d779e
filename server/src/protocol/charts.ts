import type { TopLevelSpec } from 'vega-lite';
import type { EditReport } from './overview';
import type { Hit } from './place';

export const CHART_KINDS = [
  'f0',
  'neighbours',
  'map',
  'clusters',
  'patterns',
  'factors',
  'confusion',
] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

export const CHART_NAMES: Record<ChartKind, string> = {
  f0: 'F0 and tiers',
  neighbours: 'Nearest contours',
  map: 'Map of contours',
  clusters: 'Clusters of contours',
  patterns: 'Mean contours and tone patterns',
  factors: 'Contextual factors',
  confusion: 'Confusion matrices',
};

export interface ChartQuery {
  kind: ChartKind;
  /** The grid that `f0` and `neighbours` are about. */
  uri?: string;
  options: ChartOptions;
}

/** As typed in the chart's form or on the command line. Each chart reads those that it knows. */
export type ChartOptions = Partial<Record<OptionName, string>>;

export type OptionName =
  | 'start'
  | 'end'
  | 'tiers'
  | 'scale'
  | 'channel'
  | 'letters'
  | 'title'
  | 'key'
  | 'width'
  | 'height'
  | 'code'
  | 'unit'
  | 'top'
  | 'colour'
  | 'clusters'
  | 'steps'
  | 'phrase'
  | 'focus'
  | 'by'
  | 'labels';

export interface Chart {
  title: string;
  /** Holds its data. A row's `source` field, where it has one, is an index into `sources`. */
  spec: TopLevelSpec;
  /** What would stand under the title, where the key is off. */
  notes: string[];
  size: PrintSize;
  csv: string;
  controls: Control[];
  sources: Source[];
  /** Files that could not be used in full, each with the cause. */
  warnings: string[];
  /** Where the chart shows clusters. */
  clustering?: ShownClustering;
}

export interface ShownClustering {
  /** Changes when the contours do. */
  key: string;
  /** `examples` are indices into the chart's sources: the most typical contours, and then a longer list. */
  clusters: { id: number; name: string; count: number; examples: number[]; list?: number }[];
  /** Where the clusters may show who speaks, and not how. */
  cautions: string[];
}

export interface ChartRequests {
  'intona/chart': { params: ChartQuery; result: Chart };
  /** Drafts a chart's clusters for a new tier, unless the contours are no longer those of `key`. */
  'intona/clusters/draft': {
    params: { options: ChartOptions; key: string; tier: string };
    result: EditReport;
  };
  /** Takes the last such draft out of all its files. */
  'intona/clusters/undo': { params: null; result: null };
}

export interface PrintSize {
  widthMm?: number;
  heightMm?: number;
}

/** Gives an SVG that Vega has drawn its size on paper. A side that is not given keeps its proportion. */
export function withPrintSize(svg: string, { widthMm, heightMm }: PrintSize): string {
  return svg.replace(/ width="([\d.]+)" height="([\d.]+)"/, (same, width: string, height: string) => {
    const mmPerPixel = widthMm ? widthMm / Number(width) : heightMm && heightMm / Number(height);
    if (!mmPerPixel) return same;
    const inMm = (pixels: string): number => Number((Number(pixels) * mmPerPixel).toFixed(2));
    return ` width="${widthMm ?? inMm(width)}mm" height="${heightMm ?? inMm(height)}mm"`;
  });
}

/** One field of the form above a chart. */
export interface Control {
  name: OptionName;
  label: string;
  value: string;
  /** Makes it a list to choose from. */
  choices?: { value: string; label: string }[];
  /** With `choices`, it says that another value may be typed. */
  placeholder?: string;
}

/** The speech behind one mark. */
export interface Source {
  title: string;
  hits: Hit[];
}

/** Every spec takes its colours from parameters of these names, so that a view can follow the theme. */
export type ChartColours = typeof PRINT_COLOURS;

/** The blue and the vermilion are from Okabe and Ito's colour-blind-safe palette. */
export const PRINT_COLOURS = {
  paper: '#ffffff',
  ink: '#1f1f1f',
  muted: '#6b6b6b',
  faint: '#e2e2e2',
  primary: '#0072b2',
  secondary: '#d55e00',
};
