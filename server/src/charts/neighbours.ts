import type { TopLevelSpec } from 'vega-lite';
import { CENTRED_TITLE, centred, CONTOUR_TOOLTIP, type DrawnContour, tooltipFields } from './contour';
import { colour, type Figure, figure, PALETTE, PERCENT_AXIS, rounded, shapeRows, shortened } from './figure';

interface NeighboursChart {
  readonly query: DrawnContour;
  /** Nearest first. */
  readonly neighbours: readonly (DrawnContour & { readonly similarity: number })[];
  /** What the similarities measure, in words. */
  readonly measure: string;
  /** How the query was chosen, where the user did not choose it. */
  readonly queryNote?: string;
}

/** One for each colour but the query's, the ink. */
const NEIGHBOUR_COLOURS = PALETTE.slice(0, 6);
const DASHES = [
  [1, 0],
  [6, 3],
];
export const MOST_NEIGHBOURS = NEIGHBOUR_COLOURS.length * DASHES.length;

/** A contour over its nearest neighbours, with their similarities (melody paper, Figure 1). */
export function neighboursChart({ query, neighbours, measure, queryNote = '' }: NeighboursChart): Figure {
  const contours = [{ ...query, similarity: NaN }, ...neighbours].map((contour, rank) => ({
    rank,
    name: `${rank === 0 ? 'Query' : `${rank}.`} ${shortened(contour.code, 14)}  ${shortened(contour.label, 18)}`,
    ...tooltipFields(contour),
    end: contour.end,
    similarity: rounded(contour.similarity, 3),
    source: contour.source,
  }));
  const shapes = [query, ...neighbours].map(({ shape }) => shapeRows(centred(shape)));
  const points = contours.flatMap((contour, rank) => shapes[rank].map((point) => ({ ...contour, ...point })));

  const names = contours.map(({ name }) => name);
  const colours = [
    colour('ink'),
    ...neighbours.map((_, i) => NEIGHBOUR_COLOURS[i % NEIGHBOUR_COLOURS.length]),
  ];
  const dashes = [DASHES[0], ...neighbours.map((_, i) => DASHES[Math.floor(i / NEIGHBOUR_COLOURS.length)])];
  const color = { field: 'name', type: 'nominal', scale: { domain: names, range: colours }, legend: null };
  const strokeDash = { ...color, scale: { domain: names, range: dashes } };
  const tooltip = [...CONTOUR_TOOLTIP, { field: 'similarity', title: 'Similarity' }];

  const lines = {
    width: 420,
    height: 300,
    data: { values: points },
    mark: {
      type: 'line',
      interpolate: 'monotone',
      strokeCap: 'round',
      strokeJoin: 'round',
      cursor: 'pointer',
    },
    encoding: {
      x: PERCENT_AXIS,
      y: { field: 'st', type: 'quantitative', title: CENTRED_TITLE },
      color,
      strokeDash,
      strokeWidth: { condition: { test: 'datum.rank === 0', value: 4 }, value: 2 },
      tooltip,
    },
  };
  const similarities = {
    title: { text: 'Neighbours: code and label', fontSize: 12, fontWeight: 'normal', offset: 6 },
    width: 150,
    height: { step: 24 },
    data: { values: contours.slice(1) },
    encoding: {
      y: {
        field: 'name',
        type: 'nominal',
        sort: null,
        title: null,
        axis: { ticks: false, labelPadding: 6 },
      },
      x: { field: 'similarity', type: 'quantitative', title: 'Similarity', axis: { tickCount: 3 } },
      tooltip,
    },
    layer: [
      {
        mark: { type: 'rule', strokeWidth: 8, cursor: 'pointer' },
        encoding: { x2: { datum: 0 }, color, strokeDash },
      },
      {
        mark: { type: 'text', align: 'left', dx: 5 },
        encoding: { text: { field: 'similarity', format: '.3f' } },
      },
    ],
  };

  const origin =
    query.file && `: "${shortened(query.label, 30)}" in ${query.file} at ${query.start.toFixed(2)} s`;
  const rows = [query, ...neighbours].flatMap(({ file, start, end, label, code }, rank) =>
    shapes[rank].map(({ percent, st }) => {
      const { similarity } = contours[rank];
      return { rank, file, start_s: start, end_s: end, label, code, similarity, time_percent: percent, st };
    }),
  );
  return figure(
    `Nearest contours to ${shortened(query.code, 40)}`,
    [`The thick line is the query${origin}.`, `${queryNote} Measure: ${measure}.`.trim()],
    { spacing: 24, hconcat: [lines, similarities] } as TopLevelSpec,
    rows,
  );
}
