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

/** Request: `{ uri }` of a grid, answered with a GitComparison of git's last version and the editor's text. */
export const COMPARE_WITH_GIT = 'intona/compareWithGit';

export interface GitComparison extends Comparison {
  /** Both versions with one line for each item and no numbering, for a side-by-side view. */
  beforeListing: string;
  afterListing: string;
}
