import type { NewItem } from './grid-change';

export type DifferenceKind =
  | 'label-changed'
  | 'boundary-moved'
  | 'interval-split'
  | 'intervals-merged'
  | 'intervals-replaced'
  | 'interval-added'
  | 'interval-removed'
  | 'point-moved'
  | 'point-added'
  | 'point-removed'
  | 'tier-added'
  | 'tier-removed'
  | 'tier-renamed'
  | 'tier-moved'
  | 'extent-changed';

/** One way in which two versions of a grid differ. Times are seconds, in the newer version where it has them. */
export interface Difference {
  kind: DifferenceKind;
  /** Absent for the grid's own extent. */
  tier?: string;
  /** In the newer version, from 0. */
  tierIndex?: number;
  start: number;
  end: number;
  message: string;
  /** The items concerned. */
  before?: NewItem[];
  after?: NewItem[];
}

export interface Comparison {
  /** "12 labels changed, 3 boundaries moved". */
  summary: string;
  differences: Difference[];
  /** What the reader should know of the two files, such as faults in them. */
  notes: string[];
}

export interface CompareRequests {
  /** Compares a grid, with its unsaved changes, to the grid `older` or, without that, to git's last version. */
  'intona/compare': {
    params: { uri: string; older?: string };
    /** The listings have a line for each item and no numbering, for a side-by-side view. */
    result: Comparison & { beforeListing: string; afterListing: string };
  };
  /** Sets up git's drivers in the clone that holds a folder. `refresh` only points existing ones at this copy of Intona. */
  'intona/gitSetup': { params: { uri: string; refresh?: boolean }; result: null };
}
