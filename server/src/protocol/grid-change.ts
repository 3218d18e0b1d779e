/**
 * A change to a grid, said without text offsets. Rules, models, commands and the timeline all speak this, and
 * textgrid/edit.ts turns it into the smallest text edits. `tier` and `item` count from 0 in the grid as it is
 * before any change of the same list. Times are seconds.
 */
export type GridChange =
  | { kind: 'setLabel'; tier: number; item: number; label: string }
  /** Moves one edge of an interval, with the neighbour's edge if they touch; or a point, with either `edge`. */
  | { kind: 'moveEdge'; tier: number; item: number; edge: 'start' | 'end'; time: number }
  /** Cuts the interval that holds `time`. The left part keeps the label unless `labels` is given. */
  | { kind: 'splitInterval'; tier: number; time: number; labels?: [string, string] }
  /** Joins `item` and the next interval. Their labels are joined unless `label` is given. */
  | { kind: 'mergeIntervals'; tier: number; item: number; label?: string }
  /** Adds a point (`end` equals `start`), or an interval inside a gap or inside one other interval. */
  | { kind: 'insertItem'; tier: number; start: number; end: number; label: string }
  /** Removes a point or an interval and touches no other item. */
  | { kind: 'removeItem'; tier: number; item: number }
  | { kind: 'renameTier'; tier: number; name: string }
  /** Adds a tier before position `at`. An interval tier's gaps are filled with empty intervals. */
  | { kind: 'addTier'; at: number; name: string; tierKind: 'interval' | 'point'; items: NewItem[] }
  | { kind: 'removeTier'; tier: number }
  | { kind: 'moveTier'; tier: number; to: number };

export interface NewItem {
  start: number;
  end: number;
  label: string;
}
