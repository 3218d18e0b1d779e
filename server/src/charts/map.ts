import type { TopLevelSpec } from 'vega-lite';
import { byFrequency, groupBy } from '../base/collections';
import { clamp, quantile } from '../base/numbers';
import { CENTRED_TITLE, centred, CONTOUR_TOOLTIP, type DrawnContour, tooltipFields } from './contour';
import {
  colour,
  type Figure,
  figure,
  oneLine,
  PALETTE,
  PERCENT_AXIS,
  rounded,
  shapeRows,
  shortened,
} from './figure';
import { spreadOf } from './spread';

interface MapChart {
  readonly title: string;
  readonly notes: readonly string[];
  /** What the groups are: "Cluster", or a tier's name. */
  readonly groupedBy: string;
  readonly points: readonly MapPoint[];
  /** Whether dragging marks a rectangle, which the signal `selected` then holds. */
  readonly isSelectable?: boolean;
}

interface MapPoint extends DrawnContour {
  readonly x: number;
  readonly y: number;
  readonly group: string;
}

export const MOST_GROUPS = PALETTE.length;
/** Groups differ in shape as well as in colour. */
const SHAPES = [
  'circle',
  'square',
  'triangle-up',
  'diamond',
  'cross',
  'triangle-down',
  'triangle-right',
  'circle',
];
const OTHERS = '(others)';
const LEAST_PREVIEW_ST = 3;
/** Vega-Lite's usual events are the window's, which the command line lacks. */
const RECTANGLE = {
  type: 'interval',
  on: '[pointerdown, pointerup] > pointermove[event.buttons]',
  translate: false,
  zoom: false,
  mark: { fill: '#888888', fillOpacity: 0.2, stroke: '#888888' },
};

/** A t-SNE map of contours (melody paper, Figure 2), beside each group's mean and the contour under the pointer. */
export function mapChart({ title, notes, groupedBy, points, isSelectable }: MapChart): Figure {
  const { names, nameOf } = nameGroups(points);
  const shapes = points.map(({ shape }) => centred(shape));
  const values = points.map((point, id) => ({
    id,
    x: rounded(point.x, 2),
    y: rounded(point.y, 2),
    group: nameOf(point),
    ...tooltipFields(point),
    st: shapes[id].map((st) => rounded(st, 1)),
    source: point.source,
  }));
  const means = [...groupBy(values, ({ group }) => group)].flatMap(([group, members]) => {
    const { means: shape, count } = spreadOf(members.map(({ id }) => shapes[id]));
    return shapeRows(shape).map((row) => ({ ...row, group, count }));
  });

  const groups = { field: 'group', type: 'nominal', title: oneLine(groupedBy) };
  const colours = names.map((name, index) => (name === OTHERS ? colour('muted') : PALETTE[index]));
  const color = { ...groups, scale: { domain: names, range: colours } };
  const dimension = {
    type: 'quantitative',
    axis: { grid: false, labels: false, ticks: false },
    scale: { nice: false, padding: 12 },
  };
  const isHovered = { filter: { param: 'hovered', empty: false } };
  const scatter = {
    width: 500,
    height: 460,
    data: { name: 'contours' },
    encoding: {
      x: { field: 'x', title: 't-SNE 1 (no unit)', ...dimension },
      y: { field: 'y', title: 't-SNE 2 (no unit)', ...dimension },
    },
    layer: [
      {
        params: [
          { name: 'hovered', select: { type: 'point', fields: ['id'], on: 'pointerover', toggle: false } },
          ...(isSelectable ? [{ name: 'selected', select: RECTANGLE }] : []),
        ],
        mark: {
          type: 'point',
          filled: true,
          size: clamp(60_000 / points.length, 6, 40),
          opacity: 0.8,
          cursor: 'pointer',
          aria: false,
        },
        encoding: {
          color: { ...color, legend: { orient: 'bottom', columns: MOST_GROUPS, symbolSize: 90 } },
          shape: { ...groups, scale: { domain: names, range: SHAPES } },
          tooltip: [...CONTOUR_TOOLTIP, { field: 'group', title: 'Group' }],
        },
      },
    ],
  };

  const reach = Math.ceil(
    Math.max(LEAST_PREVIEW_ST, quantile(shapes.flat().filter(Number.isFinite).map(Math.abs), 0.997)),
  );
  const preview = {
    width: 230,
    height: 230,
    title: {
      text: 'Mean contour of each group',
      fontSize: 12,
      fontWeight: 'normal',
      offset: 6,
      frame: 'group',
    },
    encoding: {
      x: PERCENT_AXIS,
      y: {
        field: 'st',
        type: 'quantitative',
        title: CENTRED_TITLE,
        scale: { domain: [-reach, reach], clamp: true },
      },
    },
    layer: [
      {
        data: { values: means },
        mark: { type: 'line', strokeWidth: 2 },
        encoding: {
          color: { ...color, legend: null },
          tooltip: [
            { field: 'group', title: 'Group' },
            { field: 'count', title: 'Contours' },
          ],
        },
      },
      {
        name: 'preview',
        data: { name: 'contours' },
        transform: [
          isHovered,
          { calculate: 'sequence(0, 100.01, 100 / (length(datum.st) - 1))', as: 'percent' },
          { flatten: ['st', 'percent'] },
        ],
        mark: {
          type: 'line',
          interpolate: 'basis',
          color: colour('ink'),
          strokeWidth: 4,
          strokeCap: 'round',
          strokeJoin: 'round',
        },
      },
    ],
  };

  const rows = points.map(({ file, start, end, label, code, group }, id) => {
    return { file, start_s: start, end_s: end, label, code, group, x: values[id].x, y: values[id].y };
  });
  const resolve = { scale: { color: 'independent', shape: 'independent' } };
  const spec = { datasets: { contours: values }, spacing: 28, hconcat: [scatter, preview], resolve };
  return figure(title, [...notes], spec as TopLevelSpec, rows);
}

/** The commonest groups get a colour each, and the rest share one. */
function nameGroups(points: readonly MapPoint[]): { names: string[]; nameOf(point: MapPoint): string } {
  const shown = ({ group }: MapPoint): string => shortened(group, 24).trim() || '(empty)';
  const bySize = byFrequency(points.map(shown));
  const hasOthers = bySize.length > MOST_GROUPS;
  const own = bySize.slice(0, hasOthers ? MOST_GROUPS - 1 : MOST_GROUPS).sort();
  return {
    names: hasOthers ? [...own, OTHERS] : own,
    nameOf: (point) => (own.includes(shown(point)) ? shown(point) : OTHERS),
  };
}
