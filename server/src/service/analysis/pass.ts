import type { Work } from '../../base/work';

/** One pass of the stages, over the corpus or over one file. */
export interface Pass extends Work {
  /** The corpus's revision when it began. */
  readonly revision: number;
}
