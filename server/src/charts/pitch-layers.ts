import type { TopLevelSpec } from 'vega-lite';
import { hzToSt } from '../base/units';
import type { PitchPanel, PitchUnit } from '../protocol/timeline';
import { colour, SEMITONES_TITLE, themed } from './figure';
import type { HzRange } from './pitch-rows';

type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Layered['layer'][number];
type Encoding = NonNullable<Layered['encoding']>;

/** The letters stand in a row along the top, in pixels from it, each over a line that spans its slope. */
const LETTER_ROW = { textY: 10, lineY: 20, height: 26 };

export interface PitchAxis extends HzRange {
  readonly unit: PitchUnit;
}

/** `height` is the panel's, in pixels or as an expression. */
export function pitchEncoding(
  { unit, low, high }: PitchAxis,
  height: number | 'height',
  hasLetters = true,
): NonNullable<Encoding['y']> {
  const domain = unit === 'hz' ? [low, high] : [hzToSt(low), hzToSt(high)];
  return {
    field: 'f0',
    type: 'quantitative',
    title: unit === 'hz' ? 'F0 (Hz)' : SEMITONES_TITLE,
    // Clamped, so that an octave error shows at the edge and does not vanish.
    scale: {
      domain,
      range: [{ expr: `${height} - 3` }, hasLetters ? LETTER_ROW.height : 3],
      nice: false,
      zero: false,
      clamp: true,
    },
  };
}

/** Measured F0, the stylised contour and its letters, from data named as in PitchRows, at `time` and `f0`. */
export function pitchLayers(unit: PitchUnit, isInteractive: boolean): Layer[] {
  const f0From = (field: string): { calculate: string; as: string } => ({
    calculate: unit === 'hz' ? `datum.${field}` : `datum.${field} && 12 * log(datum.${field} / 100) / LN2`,
    as: 'f0',
  });
  const frameEncoding = isInteractive
    ? {
        tooltip: [
          { field: 'time', title: 'Time (s)', format: '.3f' },
          { field: 'hz', title: 'F0 (Hz)' },
          { field: 'isDoubtful', title: 'Doubtful' },
        ],
      }
    : {};
  const slopeEncoding = isInteractive
    ? {
        tooltip: [
          { field: 'letter', title: 'Letter' },
          { field: 'rangeSt', title: 'Movement (semitones)', format: '+.1f' },
        ],
      }
    : {};
  const cursor = isInteractive ? 'pointer' : undefined;
  return [
    {
      name: 'stylised_line',
      data: { name: 'stylised' },
      transform: [f0From('hz')],
      mark: { type: 'line', color: colour('ink'), strokeWidth: 1.2, strokeJoin: 'round', aria: false },
    },
    {
      name: 'measured',
      data: { name: 'frames' },
      transform: [{ filter: '!datum.isDoubtful' }, f0From('hz')],
      mark: { type: 'circle', color: colour('primary'), size: 16, opacity: 0.85, aria: false, cursor },
      encoding: frameEncoding,
    },
    {
      name: 'doubtful',
      data: { name: 'frames' },
      transform: [{ filter: 'datum.isDoubtful' }, f0From('hz')],
      mark: {
        type: 'point',
        shape: 'M-1,-1L1,1M-1,1L1,-1',
        color: colour('secondary'),
        size: 22,
        strokeWidth: 1.2,
        opacity: 1,
        aria: false,
        cursor,
      },
      encoding: frameEncoding,
    },
    {
      name: 'joints',
      data: { name: 'slopes' },
      transform: [{ calculate: 'datum.start', as: 'time' }, f0From('startHz')],
      mark: { type: 'point', shape: 'M0,-1V1', color: colour('ink'), size: 130, strokeWidth: 1, aria: false },
    },
    {
      name: 'spans',
      data: { name: 'slopes' },
      mark: { type: 'rule', color: colour('muted'), xOffset: 2, x2Offset: -2, aria: false },
      encoding: { x: { field: 'start' }, x2: { field: 'end' }, y: { value: LETTER_ROW.lineY } },
    },
    {
      name: 'letters',
      data: { name: 'slopes' },
      transform: [{ calculate: '(datum.start + datum.end) / 2', as: 'time' }],
      mark: { type: 'text', font: 'monospace', fontSize: 14, fontWeight: 'bold', aria: false, cursor },
      encoding: { y: { value: LETTER_ROW.textY }, text: { field: 'letter' }, ...slopeEncoding },
    },
  ];
}

/** The `f0` chart's upper panel, bare, for the timeline to size and to fill with data. */
export function pitchPanel(axis: PitchAxis): Omit<PitchPanel, 'files'> {
  const bare = { autosize: { type: 'none' }, background: 'transparent', padding: 0 } as const;
  const y = pitchEncoding(axis, 'height');
  const title = axis.unit === 'hz' ? 'F0 (Hz)' : 'F0 (st re 100 Hz)';
  return {
    axis: themed({
      ...bare,
      data: { values: [] },
      mark: 'point',
      encoding: { y: { ...y, axis: { title, tickCount: { expr: 'height / 36' }, labelBound: true } } },
    }),
    marks: themed({
      ...bare,
      params: [
        { name: 'from', value: 0 },
        { name: 'to', value: 1 },
      ],
      encoding: {
        x: {
          field: 'time',
          type: 'quantitative',
          axis: null,
          scale: { domain: { expr: '[from, to]' }, nice: false, zero: false },
        },
        y: { ...y, axis: null },
      },
      layer: pitchLayers(axis.unit, false),
    }),
  };
}
