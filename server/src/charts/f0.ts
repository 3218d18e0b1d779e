import type { TopLevelSpec } from 'vega-lite';
import { countOf, hzToSt, type TimeRange } from '../base/units';
import type { PitchRows } from '../protocol/timeline';
import {
  colour,
  type Figure,
  figure,
  oneLine,
  rounded,
  type Row,
  type Scale,
  shortened,
  type Sourced,
} from './figure';
import { type Layer, type PitchAxis, pitchEncoding, pitchLayers } from './pitch-layers';
import { fitLabels } from './tier-labels';

export const F0_CHART_WIDTH = 760;
const PANEL_HEIGHT = 250;
const TIER_HEIGHT = 26;

interface F0Chart {
  readonly title: string;
  readonly notes: readonly string[];
  readonly range: TimeRange;
  readonly axis: PitchAxis;
  /** Thinned for drawing. */
  readonly drawn: PitchRows;
  /** Every frame, for export. */
  readonly all: PitchRows;
  readonly tiers: readonly DrawnTier[];
  readonly hasLetters?: boolean;
  readonly scale?: Scale;
}

export interface DrawnTier {
  readonly name: string;
  readonly kind: 'interval' | 'point';
  readonly items: readonly (TimeRange & Sourced & { readonly label: string })[];
}

/** One stretch of one file: F0 with its letters, over the tiers. */
export function f0Chart(chart: F0Chart): Figure {
  const { range, tiers, drawn, hasLetters = true, scale = { x: 1, y: 1 } } = chart;
  const [width, height] = [F0_CHART_WIDTH * scale.x, PANEL_HEIGHT * scale.y];
  const x = {
    field: 'time',
    type: 'quantitative',
    title: 'Time (s)',
    scale: { domain: [range.start, range.end] as number[], nice: false, zero: false },
  } as const;
  const timeAxis = { grid: false, tickCount: Math.ceil(10 * scale.x) };
  const panel = {
    width,
    height,
    view: { stroke: colour('muted') },
    encoding: {
      x: { ...x, axis: tiers.length > 0 ? null : timeAxis },
      y: {
        ...pitchEncoding(chart.axis, height, hasLetters),
        axis: { tickCount: Math.max(3, Math.ceil(height / 40)) },
      },
    },
    layer: pitchLayers(chart.axis.unit, true),
  };
  const rows = tiers.map((tier) => tierRows(tier, range, width));
  const tierPanels = tiers.map((tier, index) => ({
    width,
    height: TIER_HEIGHT,
    view: { stroke: colour('muted') },
    title: {
      text: oneLine(tier.name),
      orient: 'left',
      anchor: 'middle',
      angle: 0,
      align: 'right',
      baseline: 'middle',
      fontSize: 11,
      fontWeight: 'normal',
      limit: 110,
      offset: 6,
    },
    data: { values: rows[index] },
    encoding: { x: { ...x, axis: index === tiers.length - 1 ? timeAxis : null } },
    layer: tier.kind === 'interval' ? intervalLayers() : pointLayers(),
  }));
  const key = `Dots: measured F0. Crosses: doubtful F0. Line: stylised contour.${hasLetters ? ' Top: the letter of each slope.' : ''}`;
  // A slope may begin or end outside the stretch.
  const slopes = (hasLetters ? drawn.slopes : []).map((slope) => ({
    ...slope,
    start: Math.max(range.start, slope.start),
    end: Math.min(range.end, slope.end),
    startHz: slope.start < range.start ? null : slope.startHz,
  }));
  const spec = {
    datasets: { ...drawn, slopes },
    spacing: 0,
    vconcat: [panel, ...tierPanels],
  } as TopLevelSpec;
  const notes = [...chart.notes, ...tiers.flatMap((tier, index) => lossesIn(tier, rows[index]))];
  return { ...figure(chart.title, [key, ...notes], spec, tidyRows(chart)), key: [key], notes };
}

function tierRows({ items }: DrawnTier, range: TimeRange, width: number): Row[] {
  const rows = items
    .map(({ start, end, label, source }) => {
      const [left, right] = [Math.max(start, range.start), Math.min(end, range.end)];
      return { start, end, left, right, time: (left + right) / 2, label: oneLine(label), source };
    })
    .sort((a, b) => a.time - b.time);
  const scale = width / (range.end - range.start);
  const fitted = fitLabels(
    rows.map(({ label, left, right }) => ({ text: label, left: left * scale, right: right * scale })),
  );
  return rows.map((row, index) => ({ ...row, ...fitted[index] }));
}

function lossesIn({ name }: DrawnTier, rows: readonly Row[]): string[] {
  const count = rows.filter(({ fit }) => fit === 'absent').length;
  if (count === 0) return [];
  return [
    `Tier "${shortened(name, 30)}" has no room for ${countOf(count, 'label')}: choose a shorter stretch, or more width.`,
  ];
}

const ITEM_TOOLTIP = [
  { field: 'label', title: 'Label' },
  { field: 'start', title: 'Start (s)', format: '.3f' },
  { field: 'end', title: 'End (s)', format: '.3f' },
];

function labelLayer(tooltip: typeof ITEM_TOOLTIP): Layer {
  return {
    transform: [{ filter: "datum.fit != 'absent'" }],
    mark: {
      type: 'text',
      fontSize: { expr: 'datum.fontSize' },
      limit: { expr: 'datum.limit' },
      cursor: 'pointer',
    },
    encoding: { text: { field: 'label' }, tooltip },
  };
}

function intervalLayers(): Layer[] {
  return [
    {
      mark: {
        type: 'rect',
        fill: 'transparent',
        stroke: colour('muted'),
        strokeWidth: 0.7,
        cursor: 'pointer',
      },
      encoding: { x: { field: 'left' }, x2: { field: 'right' }, tooltip: ITEM_TOOLTIP },
    },
    labelLayer(ITEM_TOOLTIP),
  ];
}

function pointLayers(): Layer[] {
  return [
    { mark: { type: 'rule', color: colour('muted'), strokeDash: [5, TIER_HEIGHT - 10] } },
    labelLayer(ITEM_TOOLTIP.slice(0, 2)),
  ];
}

function tidyRows({ all, tiers }: F0Chart): Row[] {
  const pitch = (layer: string, time: number, hz: number): Row => ({
    layer,
    start_s: time,
    end_s: time,
    hz,
    st: rounded(hzToSt(hz), 2),
  });
  return [
    ...all.frames.map(({ time, hz, isDoubtful }) => pitch(isDoubtful ? 'doubtful' : 'measured', time, hz)),
    ...all.stylised.flatMap(({ time, hz }) => (hz === null ? [] : [pitch('stylised', time, hz)])),
    ...all.slopes.map(({ start, end, letter, rangeSt }) => ({
      layer: 'slope',
      start_s: rounded(start, 4),
      end_s: rounded(end, 4),
      movement_st: rangeSt,
      label: letter,
    })),
    ...tiers.flatMap(({ name, items }) =>
      items.map(({ start, end, label }) => ({
        layer: 'tier',
        start_s: start,
        end_s: end,
        tier: name,
        label,
      })),
    ),
  ];
}
