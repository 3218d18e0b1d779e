import type { Failure } from '../../base/errors';
import { sum } from '../../base/numbers';
import { countOf, type TimeRange } from '../../base/units';
import { timesAt } from '../../textgrid/items';
import type { Measures } from './measures';
import type { Query } from './query';
import type { Searchable } from './searchable';
import type { Track } from './track';

/** Some items of one track. */
export interface Selection {
  readonly track: Track;
  readonly ats: readonly number[];
  /** One for each item, where the query asked about F0. */
  readonly measures?: readonly Measures[];
}

export interface FileResults {
  readonly grid: Searchable;
  readonly selections: readonly Selection[];
}

export interface Results {
  readonly query: Query;
  /** The files that have results, by path. Within a file, results go by tier and then by time. */
  readonly files: readonly FileResults[];
  /** The files that could not be searched, or not in full. */
  readonly failures: readonly Failure[];
  /** What else a reader should know, such as that some files lack the tier. */
  readonly notes: readonly string[];
}

/** One result, with what a list shows of it. */
export interface Result extends TimeRange {
  readonly path: string;
  readonly track: Track;
  readonly speaker: string;
  readonly label: string;
  readonly previous?: string;
  readonly next?: string;
  readonly measures?: Measures;
}

export function listResults(files: readonly FileResults[], most = Infinity): Result[] {
  const results: Result[] = [];
  for (const { grid, selections } of files) {
    for (const { track, ats, measures } of selections) {
      const speakerAt = grid.speakersOf(track);
      for (const [index, at] of ats.entries()) {
        if (results.length === most) return results;
        const { start, end } = timesAt(track, at);
        const [previous, label, next] = [at - 1, at, at + 1].map((each) => track.labels[each]);
        results.push({
          path: grid.path,
          track,
          start,
          end,
          speaker: speakerAt(at),
          label,
          previous,
          next,
          measures: measures?.[index],
        });
      }
    }
  }
  return results;
}

/** A file with the results that pass, or nothing. `passes` hears of each in turn, with its index in the file. */
export function keepResults(
  { grid, selections }: FileResults,
  passes: (index: number) => boolean,
  all?: readonly Measures[],
): FileResults[] {
  let offset = 0;
  const kept = selections.flatMap(({ track, ats, measures: own }) => {
    const measures = all?.slice(offset, offset + ats.length) ?? own;
    const indices = [...ats.keys()].filter((index) => passes(offset + index));
    offset += ats.length;
    if (indices.length === 0) return [];
    return {
      track,
      ats: indices.map((index) => ats[index]),
      measures: measures && indices.map((index) => measures[index]),
    };
  });
  return kept.length > 0 ? [{ grid, selections: kept }] : [];
}

export function countResults(files: readonly FileResults[]): number {
  return sum(files.map(({ selections }) => sum(selections.map(({ ats }) => ats.length))));
}

/** "12 results in 3 files". */
export function summarise({ files }: Results): string {
  return files.length === 0
    ? 'No results'
    : `${countOf(countResults(files), 'result')} in ${countOf(files.length, 'file')}`;
}
