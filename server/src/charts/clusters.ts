import type { TopLevelSpec } from 'vega-lite';
import { CONTOUR_TOOLTIP, type DrawnContour, tooltipFields } from './contour';
import { colour, type Figure, figure, PALETTE, PERCENT_AXIS, rounded, shapeRows, shortened } from './figure';
import { exportedSpread, SPEAKER_F0_AXIS, type Spread, spreadRows } from './spread';

interface ClustersChart {
  readonly title: string;
  readonly notes: readonly string[];
  readonly clusters: readonly (Spread & {
    readonly title: string;
    readonly examples: readonly DrawnContour[];
  })[];
  /** The number of clusters that was asked for. */
  readonly count: number;
  readonly silhouettes: readonly { readonly clusters: number; readonly silhouette: number }[];
}

/** A panel for each cluster, with its mean, spread and typical examples, over the silhouette of each number of clusters. */
export function clustersChart({ title, notes, clusters, count, silhouettes }: ClustersChart): Figure {
  const panels = clusters.map((own) => `${shortened(own.title, 18)} (n = ${own.count})`);
  const values = clusters.flatMap((own, at) => [
    ...spreadRows(own).map((row) => ({ ...row, panel: panels[at] })),
    ...own.examples.flatMap((contour, example) => {
      const about = { ...tooltipFields(contour), panel: panels[at], example, source: contour.source };
      return shapeRows(contour.shape).map((row) => ({ ...row, ...about }));
    }),
  ]);
  const color = { field: 'panel', type: 'nominal', scale: { domain: panels, range: PALETTE }, legend: null };
  const y = { ...SPEAKER_F0_AXIS, title: 'F0 (st re speaker)' };
  const isMean = [{ filter: 'isValid(datum.count)' }];
  const contours = {
    data: { values },
    facet: { field: 'panel', type: 'nominal', title: null, sort: panels },
    columns: clusters.length === 5 || clusters.length === 6 ? 3 : 4,
    resolve: { axis: { x: 'independent' } },
    spec: {
      width: 160,
      height: 140,
      encoding: { x: PERCENT_AXIS },
      layer: [
        {
          transform: isMean,
          mark: { type: 'area', opacity: 0.18 },
          encoding: { y: { ...y, field: 'low' }, y2: { field: 'high' }, color },
        },
        {
          transform: [{ filter: 'isValid(datum.example)' }],
          mark: {
            type: 'line',
            interpolate: 'basis',
            strokeWidth: 1.2,
            color: colour('muted'),
            cursor: 'pointer',
          },
          encoding: { y, detail: { field: 'example' }, tooltip: CONTOUR_TOOLTIP },
        },
        {
          transform: isMean,
          mark: { type: 'line', strokeWidth: 3, cursor: 'pointer' },
          encoding: { y, color, tooltip: [{ field: 'panel', title: 'Cluster' }] },
        },
      ],
    },
  };
  const scores = {
    width: 300,
    height: 80,
    data: {
      values: silhouettes.map((own) => ({
        clusters: own.clusters,
        silhouette: rounded(own.silhouette, 3),
        isChosen: own.clusters === count,
      })),
    },
    mark: { type: 'bar', cursor: 'pointer' },
    encoding: {
      x: { field: 'clusters', type: 'ordinal', title: 'Number of clusters', axis: { labelAngle: 0 } },
      y: { field: 'silhouette', type: 'quantitative', title: 'Silhouette' },
      color: { condition: { test: 'datum.isChosen', value: colour('ink') }, value: colour('muted') },
      opacity: { condition: { test: 'datum.isChosen', value: 1 }, value: 0.5 },
      tooltip: [
        { field: 'clusters', title: 'Clusters' },
        { field: 'silhouette', title: 'Silhouette' },
      ],
    },
  };
  const rows = clusters.flatMap((own) =>
    spreadRows(own).map((row) => ({ cluster: own.title, contours: own.count, ...exportedSpread(row) })),
  );
  const spec = { spacing: 24, vconcat: silhouettes.length > 0 ? [contours, scores] : [contours] };
  const key = [
    'Thick: the mean. Band: one standard deviation to each side. Thin: the most typical examples.',
  ];
  return { ...figure(title, [...notes], spec as TopLevelSpec, rows), key };
}
