import { csvField } from '../../base/csv';
import { stToHz } from '../../base/units';
import { memoise } from '../../prosody/memo';
import type { JudgeName } from '../../rules/suspects';
import { stepTimes } from '../search/measures';
import { pausesBeside } from '../search/pauses';
import type { FileResults } from '../search/results';
import type { Measured } from '../tasks/measure-items';
import { f0Columns, hertz, rounded, scoreColumns, seconds } from './columns';
import { labelsDuring, tracksByColumn } from './other-tiers';

/** A table's columns, and a file's lines of CSV. */
export interface TableForm {
  readonly columns: readonly string[];
  lines(file: FileResults, fileName: string, measured: Measured): Iterable<string>;
}

const ITEM_COLUMNS = [
  'file',
  'speaker',
  'tier',
  'item',
  'label',
  'start',
  'end',
  'duration',
  'previous_label',
  'next_label',
  'pause_before',
  'pause_after',
];
/** As Kaland's Contour Clustering reads them. */
const CONTOUR_COLUMNS = [
  'filename',
  'interval_label',
  'start',
  'end',
  'steptime',
  'stepnumber',
  'f0',
  'jumpkilleffect',
];

const labelField = memoise(csvField);

/** A row for each result. Without `points`, it has no F0. */
export function intervalTable(
  tierColumns: readonly string[],
  points: number | undefined,
  judges: readonly JudgeName[],
): TableForm {
  const [f0, scored] = [f0Columns(points), scoreColumns(judges)];
  return {
    columns: [...ITEM_COLUMNS, ...tierColumns, ...f0.names, ...scored.names],
    *lines({ grid, selections }, fileName, { measures, scores }) {
      const file = csvField(fileName);
      let row = 0;
      for (const { track, ats } of selections) {
        const { starts, ends, labels, items } = track;
        const [tier, speakerAt] = [labelField(track.name), grid.speakersOf(track)];
        const [pauseBefore, pauseAfter] = [pausesBeside(grid, track, -1), pausesBeside(grid, track, 1)];
        const byColumn = tracksByColumn(grid, track);
        const others = tierColumns.map((name) => byColumn.get(name));
        for (const at of ats) {
          const duration = track.kind === 'interval' ? seconds(ends[at] - starts[at]) : undefined;
          let line =
            `${file},${labelField(speakerAt(at))},${tier},${(items?.[at] ?? at) + 1},${labelField(labels[at])},` +
            `${csvField(starts[at])},${csvField(ends[at])},${csvField(duration)},` +
            `${labelField(at > 0 ? labels[at - 1] : '')},${labelField(labels.at(at + 1) ?? '')},` +
            `${csvField(seconds(pauseBefore(at)))},${csvField(seconds(pauseAfter(at)))}`;
          for (const other of others)
            line += `,${other ? labelField(other === track ? labels[at] : labelsDuring(other, track, at)) : ''}`;
          yield `${line}${f0.fields(measures.at(row))}${scored.fields(scores.at(row))}\n`;
          row++;
        }
      }
    },
  };
}

/** A row for each step of each result's contour. */
export function contourTable(points: number): TableForm {
  return {
    columns: CONTOUR_COLUMNS,
    *lines({ selections }, fileName, { measures }) {
      const file = csvField(fileName);
      let row = 0;
      for (const {
        track: { starts, ends, labels },
        ats,
      } of selections) {
        for (const at of ats) {
          const { curveSt = [], cleaningRatio = NaN } = measures.at(row++) ?? {};
          const item = `${file},${labelField(labels[at])},${csvField(starts[at])},${csvField(ends[at])}`;
          for (const [step, sec] of stepTimes({ start: 0, end: ends[at] - starts[at] }, points).entries()) {
            const cells = [seconds(sec), step + 1, hertz(stToHz(curveSt[step])), rounded(cleaningRatio, 4)];
            yield `${item},${cells.map(csvField).join(',')}\n`;
          }
        }
      }
    },
  };
}
