import type { NewItem } from './grid-change';

/** Each kind of difference, as a summary counts it. */
export const DIFFERENCE_KINDS = {
  'label-changed': ['label', 'labels', 'changed'],
  'boundary-moved': ['boundary', 'boundaries', 'moved'],
  'interval-split': ['interval', 'intervals', 'split'],
  'intervals-merged': ['run of intervals', 'runs of intervals', 'merged'],
  'intervals-replaced': ['run of intervals', 'runs of intervals', 'replaced'],
  'interval-added': ['interval', 'intervals', 'added'],
  'interval-removed': ['interval', 'intervals', 'removed'],
  'point-moved': ['point', 'points', 'moved'],
  'point-added': ['point', 'points', 'added'],
  'point-removed': ['point', 'points', 'removed'],
  'tier-added': ['tier', 'tiers', 'added'],
  'tier-removed': ['tier', 'tiers', 'removed'],
  'tier-renamed': ['tier', 'tiers', 'renamed'],
  'tier-moved': ['tier', 'tiers', 'moved'],
  'extent-changed': ['extent', 'extents', 'changed'],
};
export type DifferenceKind = keyof typeof DIFFERENCE_KINDS;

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
