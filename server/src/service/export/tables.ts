import { getOrAdd } from '../../base/collections';
import { stToHz } from '../../base/units';
import { windowOf } from '../../melody/units';
import { timesAt } from '../../textgrid/items';
import type { TrainedJudge } from '../models/flags';
import { type Sampling, stepTimes } from '../search/measures';
import { pausesBeside } from '../search/pauses';
import type { FileResults } from '../search/results';
import { sharingTime, type Track } from '../search/track';
import type { Measured } from '../search/tasks/measure-items';
import { f0Columns, hertz, rounded, scoreColumns, seconds } from './columns';
import { type CsvWriter, fieldBytes } from './csv-writer';
import { tracksByColumn } from './other-tiers';

interface TableForm {
  readonly columns: readonly string[];
  /** Writes a file's rows, and gives up the writer's bytes whenever it is full. */
  write(out: CsvWriter, file: FileResults, fileName: string, measured: Measured): Iterable<Uint8Array>;
}

interface Labelled {
  readonly track: Track;
  readonly fields: readonly Uint8Array[];
}

const BLANK = fieldBytes('');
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

/** A row for each result. Without `sampling`, it has no F0. */
export function intervalTable(
  tierColumns: readonly string[],
  sampling: Sampling | undefined,
  judges: readonly TrainedJudge[],
): TableForm {
  const [f0, scored] = [f0Columns(sampling), scoreColumns(judges)];
  return {
    columns: [...ITEM_COLUMNS, ...tierColumns, ...f0.names, ...scored.names],
    *write(out, { grid, selections }, fileName, { measures, scores }) {
      const file = fieldBytes(fileName);
      const known = new Map<Track, Labelled>();
      const othersByOwner = new Map<string, (Labelled | undefined)[]>();
      const labelled = (track: Track): Labelled =>
        getOrAdd(known, track, () => ({ track, fields: track.labels.map(fieldBytes) }));
      let row = 0;
      for (const { track, ats } of selections) {
        const { starts, ends, items } = track;
        const { fields } = labelled(track);
        const tier = fieldBytes(track.name);
        const speakerAt = grid.speakersOf(track);
        const pauseBefore = pausesBeside(grid, track, -1);
        const pauseAfter = pausesBeside(grid, track, 1);
        const others = getOrAdd(othersByOwner, grid.ownerOf(track), () => {
          const byColumn = tracksByColumn(grid, track);
          return tierColumns.map((name) => byColumn.get(name)).map((other) => other && labelled(other));
        });
        let [speaker, speakerField] = ['', BLANK];
        for (const at of ats) {
          out.field(file);
          if (speakerAt(at) !== speaker) speakerField = fieldBytes((speaker = speakerAt(at)));
          out.field(speakerField);
          out.field(tier);
          out.number((items ? items[at] : at) + 1);
          out.field(fields[at]);
          out.number(starts[at]);
          out.number(ends[at]);
          if (track.kind === 'point') out.blanks(1);
          else out.number(seconds(ends[at] - starts[at]));
          out.field(at > 0 ? fields[at - 1] : BLANK);
          out.field(at + 1 < fields.length ? fields[at + 1] : BLANK);
          out.number(seconds(pauseBefore(at)));
          out.number(seconds(pauseAfter(at)));
          for (const other of others) out.field(other ? labelsDuring(other, track, at) : BLANK);
          f0.write(out, measures.at(row));
          scored.write(out, scores.at(row++));
          out.endRow();
          if (out.isFull) yield out.take();
        }
      }
    },
  };
}

/** A row for each step of each result's contour. A result without F0 has none. */
export function contourTable(points: number): TableForm {
  return {
    columns: CONTOUR_COLUMNS,
    *write(out, { selections }, fileName, { measures }) {
      const file = fieldBytes(fileName);
      let row = 0;
      for (const {
        track: { starts, ends, labels },
        ats,
      } of measures.length > 0 ? selections : []) {
        for (const at of ats) {
          const { curveSt, cleaningRatio } = measures[row++];
          if (Number.isNaN(curveSt[0])) continue;
          const { start, end } = windowOf({ start: starts[at], end: ends[at] });
          for (const [step, sec] of stepTimes({ start: 0, end: end - start }, points).entries()) {
            const f0 = [hertz(stToHz(curveSt[step])), rounded(cleaningRatio || 1, 4)];
            out.field(file);
            for (const cell of [labels[at], start, end, seconds(sec), step + 1, ...f0]) out.cell(cell);
            out.endRow();
          }
          if (out.isFull) yield out.take();
        }
      }
    },
  };
}

/** The label that holds an item or, with spaces between them, the labels that the item holds. */
function labelsDuring({ track: other, fields }: Labelled, track: Track, at: number): Uint8Array {
  if (other === track) return fields[at];
  const { from, to } = sharingTime(other, timesAt(track, at));
  if (to - from < 2) return from === to ? BLANK : fields[from];
  return fieldBytes(
    other.labels
      .slice(from, to)
      .filter((label) => label.trim() !== '')
      .join(' '),
  );
}
