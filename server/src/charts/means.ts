import type { TopLevelSpec } from 'vega-lite';
import { type Figure, figure, oneLine, PALETTE, PERCENT_AXIS } from './figure';
import { exportedSpread, SPEAKER_F0_AXIS, type Spread, spreadRows } from './spread';

interface MeanPatternChart {
  /** `context` is a second factor, such as the speaker. It is empty without a `contextTitle`. */
  readonly patterns: readonly (Spread & { readonly label: string; readonly context: string })[];
  /** "Tone", or a tier's name. */
  readonly labelTitle: string;
  readonly contextTitle?: string;
  /** What was averaged: "syllable". */
  readonly noun: string;
  readonly notes?: readonly string[];
}

export const MOST_LINES = PALETTE.length;
export const MOST_PANELS = 24;

/** Mean contours by label. A second factor gets a line each in a panel for each label or, where colours run out, the panels. */
export function meanPatternChart({
  patterns,
  labelTitle,
  contextTitle,
  noun,
  notes = [],
}: MeanPatternChart): Figure {
  const values = patterns.flatMap((pattern) =>
    spreadRows(pattern).map((row) => ({
      ...row,
      label: oneLine(pattern.label),
      context: oneLine(pattern.context),
    })),
  );
  const label = { field: 'label', title: oneLine(labelTitle) };
  const context = contextTitle === undefined ? undefined : { field: 'context', title: oneLine(contextTitle) };
  const areContextsFew = new Set(patterns.map((own) => own.context)).size <= MOST_LINES;
  const [series, panel] = context && areContextsFew ? [context, label] : [label, context];
  const color = { ...series, type: 'nominal', scale: { range: PALETTE } };
  const y = SPEAKER_F0_AXIS;
  const tooltip = [
    label,
    ...(context ? [context] : []),
    { field: 'st', title: 'Mean (semitones)' },
    { field: 'deviation', title: 'Standard deviation' },
    { field: 'count', title: 'Contours' },
  ];
  const size = (panel ? 240 : 550) / patterns[0].means.length;
  const layer = [
    {
      mark: { type: 'area', opacity: 0.09 },
      encoding: { y: { ...y, field: 'low' }, y2: { field: 'high' }, color },
    },
    { mark: { type: 'line', strokeWidth: 2.2, cursor: 'pointer' }, encoding: { y, color } },
    {
      mark: { type: 'point', filled: true, opacity: 1, size, cursor: 'pointer' },
      encoding: { y, color, shape: { ...series, type: 'nominal' }, tooltip },
    },
  ];
  const body = panel
    ? {
        facet: { field: panel.field, type: 'nominal', title: null },
        columns: areContextsFew ? 3 : 5,
        resolve: { axis: { x: 'independent' } },
        spec: { width: 165, height: 210, encoding: { x: PERCENT_AXIS }, layer },
      }
    : { width: 480, height: 340, encoding: { x: PERCENT_AXIS }, layer };

  const areTones = labelTitle === 'Tone' && noun === 'syllable';
  const rows = patterns.flatMap((pattern) =>
    spreadRows(pattern).map((row) => ({
      [areTones ? 'tone' : 'label']: pattern.label,
      context: pattern.context || undefined,
      [areTones ? 'syllables' : 'contours']: pattern.count,
      ...exportedSpread(row),
    })),
  );
  const factors = [labelTitle, ...(contextTitle === undefined ? [] : [contextTitle])].join(' and ');
  const of = areTones || noun === `${labelTitle} item` ? '' : ` of ${noun}s`;
  const title = `Mean F0${of} by ${areTones ? factors.toLowerCase() : factors}`;
  const key = ['Bands reach one standard deviation to each side.'];
  return { ...figure(title, [...notes], { data: { values }, ...body } as TopLevelSpec, rows), key };
}
